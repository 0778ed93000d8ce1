# The hooks take every file, as a config may add a suffix or be broken itself. They pass over what is not notes.
- id: curate
  name: curate
  description: Checks what notes, flashcards and glossaries mean.
  entry: curate check --tracked
  language: python
  require_serial: true
  # Otherwise pre-commit hides the warnings of a commit that passes.
  verbose: true
- id: curate-fix
  name: curate fix
  description: Applies the fixes that cannot change what a note means.
  entry: curate fix --tracked
  language: python
  require_serial: true

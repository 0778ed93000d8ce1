- id: curate
  name: curate
  description: Checks what notes, flashcards and glossaries mean.
  entry: curate check --tracked
  language: python
  files: (?i)\.(md|markdown|txt|tsv)$
  require_serial: true

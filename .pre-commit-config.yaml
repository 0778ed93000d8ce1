repos:
  - repo: local
    hooks:
      - id: curate
        name: curate
        entry: python -m curate check --tracked
        language: python
        # The hook runs the working tree, so it needs only the dependencies in pyproject.toml.
        additional_dependencies:
          - beautifulsoup4
          - english-words
          - jinja2
          - jsonschema
          - math-core
          - mistune>=3.4,<4
          - msgspec
          - nh3
          - pathspec
          - platformdirs
          - prompt-toolkit
          - pygments
          - pystemmer
          - pyyaml
          - rapidfuzz
          - referencing
          - rich
          - rtoml
          - shtab
          - symspellpy>=6.10,<6.11
          - typos
          - watchfiles
          - wordfreq
          - zstandard
        files: ^notes/
        require_serial: true
        verbose: true
      - id: ruff-check
        name: ruff check
        entry: ruff check
        language: python
        additional_dependencies: [ruff]
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format
        language: python
        additional_dependencies: [ruff]
        types: [python]

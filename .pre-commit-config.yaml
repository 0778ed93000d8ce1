repos:
  - repo: local
    hooks:
      - id: curate
        name: curate
        entry: python3 -m curate check
        language: python
        additional_dependencies: [.]
        files: ^notes/
        exclude: ^notes/inbox/
        require_serial: true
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

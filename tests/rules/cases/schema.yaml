- about: a row may go on from the one above
  select: schema
  cases:
  - files:
      note.md: |
        | Term | Definition |
        |-|-|
        | Reef | A ridge of rock |
        | | Also one of coral |
    found: [schema/invalid marked-entry]

- about: bars in the titles of links part no cards
  select: schema
  cases:
  - files:
      note.md: |
        # Films

        - [Reef | Sea school](https://example.org/Reef)
        - [Shoal | Sea school](https://example.org/Shoal)
        - [Delta | Sea school](https://example.org/Delta)
        - [Fjord | Sea school](https://example.org/Fjord)
        - [Atoll | Sea school](https://example.org/Atoll)
        - [Lagoon | Sea school](https://example.org/Lagoon)
        - [Estuary | Sea school](https://example.org/Estuary)
        - [Sandbar | Sea school](https://example.org/Sandbar)
    found: []

- about: a table needs no outer bars
  select: schema
  cases:
  - files:
      a.md: |
        Forms of the coast

        North | South
        --- | ---
        Reef | a landform
        Shoal | a landform
        Delta | a landform
        Fjord | a landform
        Atoll | a landform
        Lagoon | a landform
        Estuary | a landform
        Sandbar | a landform
    found: []

- about: the markers of a merge conflict
  select: schema
  cases:
  - files:
      a.md: "## Weir\n\n<<<<<<< HEAD\nA low dam.\n=======\nA dam in a river.\n>>>>>>> other\n"
    found: [schema/syntax text]
  - about: shown as code
    files:
      a.md: "## Conflict\n\n```\n<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> other\n```\n"
    found: []

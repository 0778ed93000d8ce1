- about: an author is no typo
  select: spelling
  cases:
  - files:
      note.md: |
        ## Tides

        The bound is due to Benifit (1987), and it is still the best that we have.
    found: []
  - files:
      note.md: |
        ## Tides

        It was first shown by Langauge et al. in a paper on the motion of the sea.
    found: []
  - files:
      note.md: |
        ## Tides

        The clock was built by Christiaan Huygens for use on a ship.
    found: []
  - files:
      note.md: |
        ## Tides

        The tables are printed by the Office of Coastal Reasearch (1987) for each of the ports.
    found: [spelling/typo known-typo]
  - files:
      note.md: |
        ## Tides

        The noise is drawn from a Guassian with a mean of zero.
    found: [spelling/typo known-typo]

- about: a word may be doubled on purpose
  select: spelling
  cases:
  - files:
      a.md: |
        ## Link

        It is what we have in a carbon carbon bond of this kind.
    found: [spelling/doubled-word text]
  - files:
      a.md: |
        ## Link

        It is what we have in an And and a Not gate of this kind.
    found: []

- about: a word that the notes repeat may be their own
  select: spelling
  cases:
  - files:
      a.md: |+
        ## Charts

        The ship keeps its navigtaional charts in the hold.

    found: [spelling/typo rare-word]
  - files:
      a.md: |+
        ## Charts

        The ship keeps its navigtaional charts in the hold.

        The ship keeps its navigtaional charts in the hold.

        The ship keeps its navigtaional charts in the hold.

    found: [spelling/typo own-word x3]

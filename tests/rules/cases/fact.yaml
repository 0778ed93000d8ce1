- about: an acronym may be inflected or have another sense
  select: fact/acronym
  cases:
  - files:
      a.md: |
        ## MLP

        A Multi-Layered Perceptron (MLP) has hidden layers.
    found: []
  - files:
      a.md: |
        ## Hosts

        A Secure Virtual Machine (SVM) has a kernel, a margin and support.

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
    found: []
  - files:
      a.md: |
        ## Margins

        A Secure Virtual Machine (SVM) has a kernel, a margin and support.
    found: [fact/acronym text]

- about: true statements with a pack s words
  select: fact
  cases:
  - files:
      note.md: |
        ## Saddle point
        Besides local minima, an optimizer can stall at these flat spots.
    found: []
  - files:
      note.md: |
        ## Cross-validation
        The data are split into five parts and the training-validation round is repeated.
    found: []

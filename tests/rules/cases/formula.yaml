- about: a label on a page about something else may give a special case
  select: formula
  cases:
  - files:
      a.md: |
        # Rank test

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.

        ## Large samples

        - Use the normal curve.

        Standard deviation: $\sigma = \sqrt{\frac{n (n + 2) (n + 5)}{18}}$
    found: []

- about: a sum over the examples may leave their index off
  select: formula
  cases:
  - files:
      a.md: |
        ## L1 loss

        $$L = \sum_{i=1}^{n} |y_{true} - y_{pred}|$$
    found: []

- about: a wrapped formula a stranded word or a contraction is no fault
  select: formula,spelling,fact
  cases:
  - files:
      a.md: |
        ## Range

        The range is $ r = \frac{a}{2}
        - \frac{b}{2} $ at the neaps.
    found: []
  - files:
      a.md: |
        ## Range

        Which level does the water drop to to bare the reef?
    found: []
  - files:
      a.md: |
        ## Range

        It has a probability density fn (PDF) of its own.
    found: []

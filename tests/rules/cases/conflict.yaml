- about: preventing a thing agrees with denying it
  select: conflict
  cases:
  - files:
      a.md: |
        ## Primer

        A coat that keeps the metal from absorbing water.
      b.md: |
        ## Primer

        The metal does not absorb water.
    found: []
  - files:
      a.md: |
        ## Primer

        The metal absorbs water.
      b.md: |
        ## Primer

        The metal does not absorb water.
    found: [conflict/statement one-word]

- about: two answers may both be right
  select: conflict
  cases:
  - files:
      a.md: |
        Q: Name a river of Spain.
        A: Ebro
      b.md: |
        Q: Name a river of Spain.
        A: Tagus
    found: []
  - files:
      a.md: |
        Q: Who wrote the duty roster?
        A: Marta Quill
      b.md: |
        Q: Who wrote the duty roster?
        A: Quill
    found: []
  - files:
      a.md: |
        Q: What is the largest economy?
        A: USA
      b.md: |
        Q: What is the largest economy?
        A: United States of America
    found: []
  - files:
      a.md: |
        Q: How long is the north bridge?
        A: 1.2 km
      b.md: |
        Q: How long is the north bridge?
        A: 1,200 m
    found: []

- about: maths is part of a sentence
  select: conflict
  cases:
  - files:
      a.md: |
        ## Monotone map

        Where $g'(t) > 0$ the curve is rising.
      b.md: |
        ## Monotone map

        Where $g'(t) < 0$ the curve is falling.
    found: []
  - files:
      a.md: |
        ## Monotone map

        Where $g'(t) > 0$ the curve is rising.
      b.md: |
        ## Monotone map

        Where $g'(t) > 0$ the curve is falling.
    found: [conflict/statement one-word]

- about: two expansions however they are introduced
  select: conflict
  cases:
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## QRT

        QRT stands for quality review team, which checks each outage.
    found: [conflict/acronym text]
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## QRT

        QRT stands for quick response teams, which checks each outage.
    found: []
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## What is QRT?

        Short for quality review team. It checks each outage.
    found: [conflict/acronym text]
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## What is QRT?

        Short for quick response teams. It checks each outage.
    found: []
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## Quality review team (QRT)

        Checks each outage.
    found: [conflict/acronym text]
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        ## Quick response teams (QRT)

        Checks each outage.
    found: []
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        Q: QRT
        A: Quality review team
    found: [conflict/acronym text]
  - files:
      a.md: |
        ## QRT

        Quick response team, which checks each outage.
      b.md: |
        Q: QRT
        A: Quick response teams
    found: []

- about: a label on many pages is a field
  select: conflict
  cases:
  - files:
      0.md: |
        # Visit 0

        **Crew size**: We were 2 people in all.

        **Tide**: It was low.
      1.md: |
        # Visit 1

        **Crew size**: We were 3 people in all.

        **Tide**: It was low.
      2.md: |
        # Visit 2

        **Crew size**: We were 4 people in all.

        **Tide**: It was low.
      3.md: |
        # Visit 3

        **Crew size**: We were 5 people in all.

        **Tide**: It was low.
      4.md: |
        # Visit 4

        **Crew size**: We were 6 people in all.

        **Tide**: It was low.
    found: []

- about: a bare particular belongs to its page
  select: conflict
  cases:
  - files:
      a.md: |
        # Ferry

        **Gate**: Pier 4

        **Crew**: They meet there before each trip.
      b.md: |
        # Barge

        **Gate**: Pier 7

        **Crew**: They meet there before each trip.
    found: []

- about: names a letter apart may be two things
  select: conflict
  cases:
  - files:
      a.md: |
        Q: What is longshare drift?
        A: It moves the sand north.
      b.md: |
        Q: What is longshore drift?
        A: It moves the sand south.
    found: []

- about: two terms that are each spelled out are two things
  select: conflict
  cases:
  - files:
      a.md: |
        ## Harbour Xenial Plan (HXP)

        How the berths and cranes are run.
      b.md: |
        ## Harbour Xray Plan (HXP)

        How the berths and cranes are run.
    found: []

- about: parallel pages differ in their own subjects
  select: conflict
  cases:
  - files:
      a.md: |
        # Euler method

        ## Homework project

        Write a short program for Euler today.
      b.md: |
        # Heun method

        ## Homework project

        Write a short program for Heun today.
    found: [conflict/statement one-word]

- about: a clipped word is the same expansion
  select: conflict
  cases:
  - files:
      a.md: |
        Q: QRG
        A: Quick release gyro
      b.md: |
        Q: QRG
        A: Quick release gyroscope
    found: []

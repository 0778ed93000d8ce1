- about: an opening sentence does not make the terms one entry
  select: stub
  cases:
  - files:
      a.md: |
        # Rigging

        The rigging that the examiner asks about.

        - **Halyard**: hoists a sail.
        - **Sheet**:
        - **Shroud**: holds the mast from the side.
        - **Stay**: holds the mast from the front.
        - **Vang**: holds the boom down.
    found: [stub/empty inferred-entry]

- about: two percent signs hide only what Obsidian hides
  select: stub,schema
  cases:
  - about: an operator
    files:
      a.md: "## Rest\n\nIn R, a %% b gives it.\n\n## Quotient\n\ntbd\n\n## Parity\n\nIt is a %% 2 for any a.\n"
    found: [stub/placeholder marker]
  - about: a diary line of Org
    files:
      a.org: "* Regatta\n%%(diary-date 7 4)\nOn the lake.\n* Tack\nTODO\n* Dinner\n%%(diary-date 7 5)\nAt the club.\n"
    found: [stub/placeholder marker]
  - about: a comment across a heading is named
    files:
      a.md: "## Tack\n\nA turn through the wind.\n\n%%\n## Gybe\n\ntbd\n%%\n"
    found: [schema/syntax comment]

- about: what is owed is counted
  select: stub,schema
  cases:
  - about: a title with no text
    files:
      tack.md: "---\ntitle: Tack\n---\n"
      index.md: "---\ntitle: Sailing\n---\n"
    found: [stub/empty title]
  - about: a generic word as a term
    files:
      glossary.md: "- **Node**: one unit of the net.\n- **Input**:\n- **Note**:\n"
    found: [stub/empty marked-entry]
  - about: a card with no end
    files:
      a.md: "START\nBasic\nWhat is a tack?\nBack:\n\nSTART\nBasic\nWhat is a gybe?\nBack: A turn downwind.\nEND\n"
    found: [schema/syntax text, stub/empty marked-entry]
  - about: a field that the schema asks for
    files:
      curate.toml: 'schema = { required = ["owner", "status"] }'
      a.md: "## Tack\n\nA turn through the wind.\n\nOwner: TBD\nStatus: pending\n"
    found: [stub/field demand]
  - about: one sentence with each term put in
    files:
      a.csv: |
        What is a tack?,A central idea of the course is tack
        What is a gybe?,A central idea of the course is gybe
        What is a reach?,A central idea of the course is reach
        What is a run?,A central idea of the course is run
        What is a beat?,A central idea of the course is beat
        What is a luff?,A central idea of the course is luff
        What is a reef?,A central idea of the course is reef
        What is a cleat?,A central idea of the course is cleat
    found: [stub/house filler x8]

- about: what is no entry owes nothing
  select: stub,duplicate
  cases:
  - about: a topic among questions
    files:
      a.md: "## Knots\n\n## What is a bowline?\n\nA fixed loop.\n\n## What is a hitch?\n\nA knot on a post.\n"
    found: []
  - about: a pasted terminal
    files:
      a.txt: "Disks\n\nSee how full each one is.\n\nme@boat:~$\nme@boat:~$ df\n40%\n\nme@boat:~$\n\nme@boat:~$\nme@boat:~$ du\n12\n\nme@boat:~$\n"
    found: []
  - about: a colon before a blank line and a list
    files:
      a.md: "## Tides\n\nThere are the following kinds:\n\n- **Neap**: a small one.\n- **Spring**: a large one.\n"
    found: []

- about: in a glossary a term is one term under any title
  select: duplicate,conflict
  cases:
  - files:
      a.md: "# Deck glossary\n\n## Watch\n\nA watch lasts 4 hours.\n"
      b.md: "# Galley glossary\n\n## Watch\n\nA watch lasts 6 hours.\n"
    found: [conflict/statement one-word]
  - files:
      deck/terms.md: "# Deck\n\n## Bilge\n\nThe lowest part inside the hull.\n"
      galley/terms.md: "# Galley\n\n## Bilge\n\nWhere water gathers, under the floor.\n"
    found: [duplicate/concept two-files]
  - about: but for a qualifier
    files:
      a.md: "## Watch\n\nA watch lasts 4 hours.\n"
      b.md: "## Watch (US)\n\nA watch lasts 6 hours.\n"
    found: []

- about: formulas that only look wrong
  select: formula,spelling
  cases:
  - {files: {a.md: "## Fuel\n\n$12 \\times 1.500 = 18.000$, and $20 \\times 350 = 7.000$\n"}, found: []}
  - {files: {a.md: "## Divisors\n\n$\\sigma(6) = 12$\n"}, found: []}
  - {files: {a.md: "## Pressure\n\n$0.5 / 2.5 \\times 10^{-3} = 200$\n"}, found: []}
  - {files: {a.md: "## Exponential distribution\n\nIts MGF is $M(\\theta) = \\frac{\\lambda}{\\lambda - \\theta}$.\n"}, found: []}
  - {files: {a.md: "## Pearson correlation\n\n$\\rho(X, Y) = cov(X, Y) / \\sigma_x . \\sigma_y$\n"}, found: []}
  - {files: {a.md: "## Gradient descent\n\nTo maximise, flip the sign: $w \\leftarrow w + \\eta \\nabla L(w)$\n"}, found: []}
  - {files: {a.md: "## Columns\n\n$ cat log | awk '{ x=$0; print x^2 }'\n"}, found: []}
  - {files: {a.md: "## Pitch\n\nIt is the field that we train on on Mondays with the team.\n"}, found: []}

- about: mistakes that are easy to pass over
  select: formula,spelling
  cases:
  - {files: {a.md: "## Precision\n\nPrecision is the ratio $\\frac{TP}{TP + FN}$.\n"}, found: [formula/wrong named-slip]}
  - {files: {a.md: "## Rates\n\nFPR = FP / (TP + FN)\n"}, found: [formula/wrong mismatch]}
  - {files: {a.md: "## Odds\n\n$P(A \\mid B)) = 0.3$\n"}, found: [formula/unbalanced markup]}
  - {files: {a.md: "## Rope\n\nIt is the one wich we use in a storm.\n"}, found: [spelling/typo known-typo]}

- about: links lead where the app takes them
  select: link
  cases:
  - about: anywhere in a vault
    files: {.obsidian/app.json: "{}", sails/Jib.md: "A front sail, unlike [the main](Main.md).", rig/Main.md: "The large sail."}
    found: []
  - about: Logseq
    files:
      pages/boat___hull.md: "- The body."
      pages/Keel%3A uses.md: "- It rights the boat."
      pages/a.md: "- See [[boat/hull]], [[boat]] and [[Keel: uses]] by [[May 2nd, 2025]]."
    found: []
  - about: an accent in two forms
    files: {"Cafe\u0301.md": "By the quay.", a.md: "We eat at [the one](Caf\u00e9.md) or [[Caf\u00e9]]."}
    found: []
  - about: an id of Org
    files: {a.org: "* Keel\nIt rights the boat, as [[id:4f2a-77]] says.\n"}
    found: []
  - about: a live anchor
    files:
      a.md: "## Jib's trim {#trim}\n\nAs [here](#jibs-trim), [here](#trim), [[b#Main sail]] and [there](b.md#main-sail)."
      b.md: "## Main sail\n\nThe large one."
    found: []
  - about: a dead anchor
    files: {a.md: "## Jib\n\nUnlike [it](b.md#mizzen), [[b#Mizzen]] or [this](#genoa).", b.md: "## Main\n\nThe large one."}
    found: [link/missing text x3]

- about: weak evidence is named as such
  select: stub,duplicate,formula
  cases:
  - about: a dash may mean none
    files: {a.csv: "Term,Definition\nJib,A front sail\nMizzen,—\n"}
    found: [stub/placeholder dash]
  - about: an item that is not written
    files: {a.csv: "Term,Definition\nThe three lights,1) red 2) green 3) ???\n"}
    found: [stub/todo blank-item]
  - about: a sentence in lecture notes
    files: {a.txt: "Tack\n\tA turn upwind\nGybe\n\tA turn downwind\nBoth turns move the boom across\n\nReach\n\tA course across the wind\n"}
    found: [stub/empty phrase]
  - about: a last heading with no text
    files: {a.md: "# Turns\n\n## Tack\n\nA turn upwind.\n\n## Gybe\n"}
    found: [stub/empty section]
  - about: two names that a pack takes for one
    files: {a.csv: "Term,Definition\nLogistic function,It squashes a number into a probability\nSigmoid,An activation whose curve is shaped like an S\n"}
    found: [duplicate/concept synonyms]
  - about: a known method, named by its tool
    files: {a.txt: "Dropout\n\nIt hides some units in each step of training.\n\nBatch norm\n\nIt scales each layer over a batch.\n\nMax pool\n\nWeight decay\n\nIt shrinks the weights a little at each step.\n"}
    found: [stub/empty inferred-entry]
  - about: a link that pasting has broken
    files: {a.csv: "Term,Definition\nJib,A front sail\nMizzen,see https: //sails.example.org/mizzen\n"}
    found: [stub/pointer marked-entry]
  - {files: {a.md: "## Interquartile range\n\n$\\text{IQR} = Q3 - Q1$\n"}, found: []}
  - {files: {a.md: "## Heat\n\n$dH)_p = T dS$\n"}, found: []}
  - {files: {a.md: "## Gap\n\n$g = \\sqrt{(p_1 - p_1)^2 + 4}$\n"}, found: [formula/repeated-part text]}
  - {files: {a.md: "## Gap\n\n$g(p, p) = p_1 - p_1 + c$\n"}, found: []}
  - {files: {a.md: "# MSE\n\n`mean((seen * 5 - hoped * 5) ** 2)`\n"}, found: []}

- about: what only looks unwritten
  select: stub,schema
  cases:
  - about: title beside its sections
    files:
      tides.md: |
        # Tides

        # Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.

        # Tables

        Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
    found: []
  - about: title at the second level
    files:
      tides.md: |
        ## Tides

        ## Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: title unlike the file's name
    files:
      tides.md: |
        # The sea

        # Bulges

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        # Tables

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
    found: []
  - about: generic top heading
    files:
      tides.md: |
        # Imports

        # Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: slots of a template
    files:
      tides.md: |
        ## Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.

        ## Useful links

        ## To do
    found: []
  - files:
      tides.md: |
        ## Kinds of wave

        ## Swell

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: heading typed twice
    files:
      tides.md: |
        ## Swell

        ## Swell

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: heading over a div
    files:
      tides.md: |
        ## Swell

        ::: {#def-swell}
        ## Long waves

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        :::
    found: []
  - about: letter of an index
    files:
      tides.md: |
        ## A

        ## Breaker

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: formula heading
    files:
      tides.md: |
        ## Speed

        In shallow water it is given by

        ## $$c = \sqrt{gh}$$
    found: []
  - about: formula heading over a bullet
    files:
      tides.md: |
        ## $c \approx \sqrt{gh}$
        *
    found: []
  - about: stray letter above the headings
    files:
      tides.md: |
        k

        # Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: title with no mark
    files:
      tides.md: |
        Tides

        # Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: []
  - about: spare row
    files:
      tides.md: |
        | Term | Definition |
        |-|-|
        | Reef | A ridge of rock |
        | | |
    found: []
  - files:
      tides.md: |
        - **Reef**: A ridge of rock.
        - **Depths:**

        | a | b |
        |-|-|
        | 1 | 2 |
    found: []
  - files:
      tides.md: |
        - **Ebb**: the water of the bay falls, and
        - **Flood**: it rises again.
    found: []
  - files:
      tides.md: |
        **Tide law**
        A tide has the following properties

        i) it turns twice a day
    found: []
  - about: real words in a list
    files:
      tides.md: |
        Q: What forms may a moult take?
        A: - Incomplete
        - Complete
    found: []
  - about: see as a verb
    files:
      tides.md: |
        ## Mooring

        See whether the anchor holds
    found: []
  - files:
      tides.md: |
        Q: folgen
        A: to follow

        Q: bis bald
        A: see you soon
    found: []

- about: what is unwritten
  select: stub
  cases:
  - files:
      tides.md: |
        # Tides
    found: [stub/empty section]
  - files:
      tides.md: |
        # Swell

        # Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: [stub/empty divider]
  - files:
      tides.md: |
        ## Bulges

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Kinds of wave
    found: [stub/empty section]
  - files:
      tides.md: |
        Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Swell

        ## Bulges

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: [stub/empty divider]
  - files:
      tides.md: |
        ## $\lambda$

        ## Period

        The time between two crests.
    found: [stub/empty inferred-entry]
  - files:
      tides.md: |
        Q: What forms may a moult take?
        A: - tbd
        - tbd
    found: [stub/placeholder marker]
  - files:
      tides.md: |
        ## Bulges

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - TODO revise the second one
    found: [stub/todo task]
  - files:
      tides.md: |
        ## Bulges

        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
        - TODO: add the second one
    found: [stub/todo marker]

- about: one remark under every term
  select: stub
  cases:
  - files:
      note.md: |
        # Cruise

        ## Sights

        - **Reef**: Not shown on our harbour chart.
        - **Shoal**: Not shown on our harbour chart.
        - **Delta**: Not shown on our harbour chart.
        - **Fjord**: Not shown on our harbour chart.
        - **Atoll**: Not shown on our harbour chart.
        - **Lagoon**: Not shown on our harbour chart.
        - **Estuary**: Not shown on our harbour chart.
        - **Sandbar**: Not shown on our harbour chart.
    found: [stub/house filler x8]

- about: a whole answer is no stub
  select: stub
  cases:
  - files:
      a.md: |
        ## Swell

        The signs of a set:
        - $\in$ → is in
        - the bar of a set → such that
    found: []
  - files:
      a.md: |
        ## Swell

        A thunk gives its value only when it is called
    found: []
  - files:
      a.md: |
        ## Swell

        If the two heads are equal, compare the following pairs
    found: []
  - files:
      a.md: |
        ## Swell

        The treaty left the sums TBD at a later meeting.
    found: []
  - files:
      a.md: |
        ## Swell

        - [[Write barrier]]
        - [[Write log]]
    found: []

- about: a function head is no label
  select: stub
  cases:
  - files:
      a.tsv: "How does a function start in Python?\tdef tide():\n"
    found: []

- about: code and glosses on a card are whole
  select: stub
  cases:
  - files:
      a.tsv: "How does a loop start in Python?\twhile tide:\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []
  - files:
      a.tsv: "The three branches of a choice\t\"if ebb:\nelif flood:\nelse:\"\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []
  - files:
      a.tsv: "A sign of logic\tthe word iff: if and only if\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []
  - files:
      a.tsv: "What does `!tide` do?\trefer to the last command that starts with tide\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []

- about: a vocabulary may have asides and loanwords
  select: stub,spelling
  cases:
  - files:
      a.tsv: "Riff (Meer)\treef\nUntiefe\tshoal / shallows\nEbbe (Gezeit)\tebb (tide)\nFlut\tflood\nBucht\tbay\nFjord (Norwegen)\tfjord\nAtlantisch\tAtlantic\nDeterministisch\tdeterministic"
    found: []

- about: among folded questions a prompt is one too
  select: stub/empty
  cases:
  - files:
      a.md: |+
        <details>
        <summary>What is a reef?</summary>
        A landform, of kind Reef
        </details>

        <details>
        <summary>What is a shoal?</summary>
        A landform, of kind Shoal
        </details>

        <details>
        <summary>What is a delta?</summary>
        A landform, of kind Delta
        </details>

        <details>
        <summary>Explain surf</summary>

        </details>

    found: [stub/empty marked-entry]

- about: a gloss or a name may look unfinished
  select: stub
  cases:
  - files:
      a.tsv: "pine\tto suffer and long for the return of\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []
  - files:
      a.tsv: "hanker\tyearn and long for the return of\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []
  - files:
      a.tsv: "What does a tracer log?\tEach argument as methods are called\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []

- about: a pointer may have two links
  select: stub/dead-end
  cases:
  - files:
      Reef.md: The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
      Shoal.md: Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
      a.md: |
        ## Shallows

        see [[Reef]] / [[Shoal]]
    found: []

- about: org has no underlined headings
  select: stub
  cases:
  - files:
      a.org: |
        * Monday
        TIDES
        =====
        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        * Tuesday
        PORTS
        -----
        Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.
    found: []

- about: a comparison is a whole answer
  select: stub
  cases:
  - files:
      a.tsv: "How high does the sea rise?\tThe nearer the Moon, the higher the tide is\nWhat is a reef?\tThe tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.\n"
    found: []

- about: each kind of stub
  select: stub
  cases:
  - files:
      note.md: |
        ## Tidal locking

        T.B.A.
    found: [stub/placeholder marker]
  - files:
      note.md: |
        ## Tidal locking

        [will add after the exam]
    found: [stub/placeholder marker]
  - files:
      note.md: |
        ## Tidal locking

        à compléter plus tard
    found: [stub/placeholder marker]
  - files:
      note.md: |
        ## Tidal locking

        後で書く
    found: [stub/placeholder marker]
  - files:
      note.md: |
        ## Tidal locking

        q
    found: [stub/placeholder stray-mark]
  - files:
      note.md: |
        ## Tidal locking

        asdfasdf
    found: [stub/placeholder stray-mark]
  - files:
      note.md: |
        ## Tidal locking

        TODO: ask about the proof
    found: [stub/placeholder marker]
  - files:
      note.md: |
        ## Tidal locking

        <div><br></div>
    found: [stub/empty inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        <!-- some day -->
    found: [stub/empty inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        [insert answer]
    found: [stub/template text]
  - files:
      note.md: |
        ## Tidal locking

        Meaning:
        Example:
    found: [stub/template text]
  - files:
      note.md: |
        ## Tidal locking

        It is just tidal locking.
    found: [stub/repeats-term inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        https://example.org/moon
    found: [stub/pointer inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        see chapter 4 of the textbook
    found: [stub/pointer inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        See orbital resonance.
    found: [stub/dead-end inferred-entry]
  - files:
      note.md: |
        ## Tidal locking

        When a moon turns once for each of its
    found: [stub/cut-off broken-sentence]
  - files:
      note.md: |
        ## Tidal locking

        It has three causes:
    found: [stub/cut-off open-promise]
  - files:
      note.md: |
        ## Tidal locking

        The time that it takes is given by
    found: [stub/missing-formula open-promise]
  - files:
      note.md: |
        ## Tidal locking

        A moon keeps one face to its planet. FIXME check this
    found: [stub/todo marker]

- about: look alikes
  select: stub
  cases:
  - files:
      note.md: |
        ## Symbol for charge

        q
    found: []
  - files:
      note.md: |
        ## Twenty in Roman numerals

        XX
    found: []
  - files:
      note.md: |
        ## Is the moon a planet?

        No
    found: []
  - files:
      note.md: |
        ## Boiling point of a vacuum

        N/A
    found: []
  - files:
      note.md: |
        ## Orbit

        ![an ellipse](https://example.org/o.png)
    found: []
  - files:
      note.md: |
        ## Focus

        the point that the rays are bent to
    found: []
  - files:
      note.md: |
        ## Further reading

        https://example.org/moon
    found: []
  - files:
      note.md: |
        ## TODO comment

        A TODO marks work that is left to do.
    found: []
  - files:
      note.md: |
        ## Loop

        ```
        run()  # TODO
        ```
    found: []
  - files:
      note.md: |
        ## Causes

        There are two:

        ### Tides

        They slow the spin.
    found: []
  - files:
      note.md: |
        ## Moon

        月
    found: []

- about: a gloss is no promise
  select: stub
  cases:
  - files:
      deck.csv: |
        front,back
        следовать,to follow
        дом,house
    found: []
  - files:
      deck.csv: |
        front,back
        следовать,tbd
        дом,house
    found: [stub/placeholder marker]

- about: a list of links is no pointer
  select: stub
  cases:
  - files:
      note.md: |
        ## Comets

        - https://example.org/a
        - https://example.org/b
    found: []

- about: the next heading may answer
  select: stub
  cases:
  - files:
      note.md: |
        ## Can a moon have moons?

        ## Example: a probe

        A small body circles a larger one.
    found: []
  - files:
      note.md: |
        ## Can a moon have moons?

        ## Satellite

        A small body circles a larger one.
    found: [stub/empty question]
  - files:
      note.md: |
        ## Orbits

        We rely on three laws:

        ## Law 1

        A small body circles a larger one.
    found: []
  - files:
      note.md: |
        ## Orbits

        We rely on three laws:

        ## Satellite

        A small body circles a larger one.
    found: [stub/cut-off open-promise]

- about: classes are not house placeholders
  select: stub
  cases:
  - files:
      note.md: |+
        ## Orion

        best seen on January evenings

        ## Taurus

        best seen on January evenings

        ## Gemini

        best seen on January evenings

        ## Auriga

        best seen on January evenings

        ## Lepus

        best seen on January evenings

        ## Eridanus

        best seen on January evenings

        ## Perseus

        best seen on January evenings

        ## Monoceros

        best seen on January evenings

    found: [stub/house filler x8]
  - files:
      note.md: |+
        ## Orion

        best seen on January evenings

        ## Taurus

        best seen on January evenings

        ## Gemini

        best seen on January evenings

        ## Auriga

        best seen on January evenings

        ## Lepus

        best seen on January evenings

        ## Eridanus

        best seen on January evenings

        ## Perseus

        best seen on January evenings

        ## Monoceros

        best seen on January evenings

        ## Lyra

        best seen on July evenings

        ## Cygnus

        best seen on July evenings

        ## Aquila

        best seen on July evenings

    found: [stub/house shared-answer x8]

- about: a compound is not about writing
  select: stub
  cases:
  - files:
      note.md: |+
        ## Moths

        complete-metamorphosis insects

        ## Bees

        complete-metamorphosis insects

        ## Flies

        complete-metamorphosis insects

    found: []

- about: a house placeholder before the sources
  select: stub
  cases:
  - files:
      note.md: |
        ## Comet

        Volunteers are wanted.

        ## Nebula

        Volunteers are wanted.

        ## Quasar

        Volunteers are wanted.

        References

        The club's star atlas of 1998.
    found: [stub/house standing-request x3]

- about: what was owed
  select: stub
  cases:
  - files:
      a.md: |
        ## Delta
        Land built up at the mouth of a
    found: [stub/cut-off broken-sentence]
  - files:
      a.md: |
        ## Inverse
        The element b that undoes the effect of a
    found: []
  - files:
      a.md: |
        Q: Why did the dam fail?
        A: The spillway had been widened, but
    found: [stub/cut-off broken-sentence]
  - files:
      a.md: |
        ## Halogen
        An element of the seventh group (e.g.
    found: [stub/cut-off broken-sentence]
  - files:
      a.md: |
        ## Name the three laws?

        1.
        2.
        3.
    found: [stub/empty question]
  - files:
      a.md: |
        ## Fjord
        _must look this up_
    found: [stub/placeholder marker]
  - files:
      a.md: |
        **Fjord** - ??

        **Cape** - a large headland
    found: [stub/placeholder stray-mark]
  - files:
      a.md: |
        ## Fjord
        A flooded valley, carved by ??? long ago.
    found: [stub/todo stray-mark]
  - files:
      a.md: |
        - **WIP**: work in progress
        - **ETA**: estimated time of arrival
    found: []
  - files:
      a.md: |
        Q: What does the linter list?
        A: Comments that start with TODO or FIXME.
    found: []
  - files:
      a.md: |
        #flashcards

        Operator that adds one in C::++
    found: []
  - files:
      a.md: |
        ## Forms of the verb

        person | form
        --- | ---
        I | am
        you | are
        he | is
    found: []
  - files:
      a.tsv: "Density\t\\(\\rho = \\)\nSpeed\t\\(v = s/t\\)\n"
    found: [stub/missing-formula text]
  - files:
      a.tsv: "Role of the liver\t<p>&nbsp;</p>\nRole of the lung\tgas exchange\n"
    found: [stub/empty marked-entry]
  - files:
      a.txt: |
        oak ~> a hardwood
        pine ~> a softwood
        elm ~> tbd
        fir ~> a conifer
    found: [stub/placeholder marker]
  - files:
      a.md: |
        ## Front
        What is loam?

        ## Back
        tbd

        ### Tags
        soil
    found: [stub/placeholder marker]

- about: a promise may say what it waits for
  select: stub
  cases:
  - files:
      glossary.md: |
        ## Leat

        Definition to come once the miller has replied.

        ## Weir

        TBC, awaiting the survey

        ## Held order

        Pending until it is paid for.

        ## Caption

        Text to follow a picture when it is printed.
    found: [stub/placeholder marker x2]

- about: where a repeat stands
  select: duplicate
  cases:
  - about: reused section
    files:
      a.md: |+
        # Sea

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.


      b.md: |+
        # Moon

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.


    found: [duplicate/exact two-files]
  - about: section twice in one place
    files:
      a.md: |+
        # Sea

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.


    found: [duplicate/exact one-list]
  - about: reused stretch
    files:
      a.md: |+
        # Sea

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Neaps

        - At the quarters of the Moon the Sun pulls across it. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.


      b.md: |+
        # Moon

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Neaps

        - At the quarters of the Moon the Sun pulls across it. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.


    found: [duplicate/exact two-files x2]
  - about: stretch pasted with its card
    files:
      a.md: |+
        # Sea

        Q: Why are there two tides?
        A: The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Neaps

        - At the quarters of the Moon the Sun pulls across it. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.


      b.md: |+
        # Moon

        Q: Why are there two tides?
        A: The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.

        ## Bulges

        - The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
        - Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar.

        ## Neaps

        - At the quarters of the Moon the Sun pulls across it. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.


    found: [duplicate/exact two-files x3]
  - about: a page in each folder
    files:
      sea/tide.md: |
        # Tide

        A tide is a rise of the sea. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
      sky/tide.md: |
        # Tide

        A tide is the daily swing of the sea that the Moon makes.
    found: [duplicate/concept two-folders]
  - about: two pages in one folder
    files:
      tide.md: |
        # Tide

        A tide is a rise of the sea. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
      tides.md: |
        # Tides

        A tide is the daily swing of the sea that the Moon makes.
    found: [duplicate/concept two-pages]
  - about: summary of a page
    files:
      sea.md: |
        ## Tide

        A tide is the daily swing of the sea that the Moon makes.
      tide.md: |
        # Tide

        A tide is a rise of the sea. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
    found: [duplicate/concept two-files]
  - about: two lists of terms
    files:
      a.md: |
        ## Tide

        A tide is a rise of the sea. The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
      b.md: |
        ## Tide

        A tide is the daily swing of the sea that the Moon makes.
    found: [duplicate/concept two-files]
  - about: one note in two exports
    files:
      a/deck.json: '{"crowdanki_uuid": "d", "name": "Sea", "notes": [{"__type__": "Note", "fields": ["What raises the tide?", "The Moon"], "guid": "x", "note_model_uuid": "m"}], "note_models": [{"crowdanki_uuid": "m", "name": "Basic", "flds": [{"name": "Front"}, {"name": "Back"}]}], "children": []}'
      b/deck.json: '{"crowdanki_uuid": "d", "name": "Sea", "notes": [{"__type__": "Note", "fields": ["What raises the tide?", "The Moon"], "guid": "x", "note_model_uuid": "m"}], "note_models": [{"crowdanki_uuid": "m", "name": "Basic", "flds": [{"name": "Front"}, {"name": "Back"}]}], "children": []}'
    found: []
  - about: two notes
    files:
      a/deck.json: '{"crowdanki_uuid": "d", "name": "Sea", "notes": [{"__type__": "Note", "fields": ["What raises the tide?", "The Moon"], "guid": "x", "note_model_uuid": "m"}], "note_models": [{"crowdanki_uuid": "m", "name": "Basic", "flds": [{"name": "Front"}, {"name": "Back"}]}], "children": []}'
      b/deck.json: '{"crowdanki_uuid": "d", "name": "Sea", "notes": [{"__type__": "Note", "fields": ["What raises the tide?", "The Moon"], "guid": "y", "note_model_uuid": "m"}], "note_models": [{"crowdanki_uuid": "m", "name": "Basic", "flds": [{"name": "Front"}, {"name": "Back"}]}], "children": []}'
    found: [duplicate/exact two-folders]

- about: an export in another format is a suggestion
  select: duplicate
  cases:
  - files:
      sea.md: |+
        Q: Where is the reef?
        A: Off the feer coast

        Q: Where is the shoal?
        A: Off the laohs coast

        Q: Where is the delta?
        A: Off the atled coast

        Q: Where is the fjord?
        A: Off the drojf coast

        Q: Where is the atoll?
        A: Off the llota coast

        Q: Where is the lagoon?
        A: Off the noogal coast

        Q: Where is the estuary?
        A: Off the yrautse coast

        Q: Where is the sandbar?
        A: Off the rabdnas coast

      sea.tsv: "Where is the reef?\tOff the feer coast\nWhere is the shoal?\tOff the laohs coast\nWhere is the delta?\tOff the atled coast\nWhere is the fjord?\tOff the drojf coast\nWhere is the atoll?\tOff the llota coast\nWhere is the lagoon?\tOff the noogal coast\nWhere is the estuary?\tOff the yrautse coast\nWhere is the sandbar?\tOff the rabdnas coast\n"
    found: [duplicate/file two-exports]

- about: case a space or a capital makes another word
  select: duplicate
  cases:
  - files:
      deck.tsv: "v1\tthe speed before the impact\nV1\tthe volume before the impact\n"
    found: []
  - files:
      deck.tsv: "sino\tbut rather\nsi no\tif not\n"
    found: []
  - files:
      deck.tsv: "What does HTTP stand for?\tHypertext Transfer Protocol\nWhat does HTTPS stand for?\tHypertext Transfer Protocol Secure\n"
    found: []

- about: two pages may share an abbreviation
  select: duplicate
  cases:
  - files:
      Coastal drift.md: |
        ---
        aliases: [seaway]
        ---
        # Coastal drift

        The tide rises twice a day, as the Moon draws the sea into two bulges that the turning Earth passes under.
      Current depth.md: |
        ---
        aliases: [seaway]
        ---
        # Current depth

        Harbours print the hours of high water a year ahead, so that deep ships know when they can cross the bar. The sea, the tide and the Moon all bear on it.
    found: [duplicate/concept two-pages]

- about: two real words are no slip
  select: duplicate
  cases:
  - files:
      a.tsv: "What causes nephrotic syndrome?\tDamage to the filter of the kidney, kind o\nWhat causes nephritic syndrome?\tDamage to the filter of the kidney, kind i\n"
    found: []
  - about: in another language
    files:
      a.tsv: "wandern\tto hike\nwandeln\tto change\nbestellen\tto order\nbestehlen\tto rob\n"
    found: []

- about: properties need no space
  select: duplicate,conflict
  cases:
  - files:
      1.md: |
        ---
        type: buoy
        ---

        height::1
        lamp_count::1
      2.md: |
        ---
        type: buoy
        ---

        height::2
        lamp_count::1
    found: []

- about: a copied deck is one finding
  select: duplicate
  cases:
  - files:
      a.md: |+
        Q: Where does the oak grow best?
        A: In the oak woods of the north.

        Q: Where does the elm grow best?
        A: In the elm woods of the north.

        Q: Where does the birch grow best?
        A: In the birch woods of the north.

        Q: Where does the maple grow best?
        A: In the maple woods of the north.

        Q: Where does the larch grow best?
        A: In the larch woods of the north.

        Q: Where does the alder grow best?
        A: In the alder woods of the north.

      b.md: |+
        Q: Where does the oak grow best?
        A: In the oak woods of the north.

        Q: Where does the elm grow best?
        A: In the elm woods of the north.

        Q: Where does the birch grow best?
        A: In the birch woods of the north.

        Q: Where does the maple grow best?
        A: In the maple woods of the north.

        Q: Where does the larch grow best?
        A: In the larch woods of the north.

        Q: Where does the alder grow best?
        A: In the alder woods of the north.

        Q: Where does the yew grow best?
        A: In the yew woods of the north.

    found: [duplicate/file text]

- about: a copied folder is one finding
  select: duplicate
  cases:
  - files:
      notes/0.md: |+
        Q: Where does the oak grow best?
        A: In the oak woods of the north.

        Q: Where does the elm grow best?
        A: In the elm woods of the north.

      notes/2.md: |+
        Q: Where does the birch grow best?
        A: In the birch woods of the north.

        Q: Where does the maple grow best?
        A: In the maple woods of the north.

      notes/4.md: |+
        Q: Where does the larch grow best?
        A: In the larch woods of the north.

        Q: Where does the alder grow best?
        A: In the alder woods of the north.

      saved/0.md: |+
        Q: Where does the oak grow best?
        A: In the oak woods of the north.

        Q: Where does the elm grow best?
        A: In the elm woods of the north.

      saved/2.md: |+
        Q: Where does the birch grow best?
        A: In the birch woods of the north.

        Q: Where does the maple grow best?
        A: In the maple woods of the north.

      saved/4.md: |+
        Q: Where does the larch grow best?
        A: In the larch woods of the north.

        Q: Where does the alder grow best?
        A: In the alder woods of the north.

    found: [duplicate/file text]

- about: the same thing must be asked
  select: duplicate
  cases:
  - files:
      a.md: |
        Q: Notes of B major?
        A: five sharps
      b.md: |
        Q: Notes of B♭ major?
        A: two flats
    found: []
  - files:
      a.md: |
        **~ operator**: flips each bit
      b.md: |
        **& operator**: joins each bit
    found: []
  - files:
      a.md: |
        Q: pain
        A: bread
      b.md: |
        Q: pain
        A: douleur
    found: []
  - files:
      a.md: |
        # Lens
        ## Focus
        A lens has its focus behind it.
      b.md: |
        # Mirror
        ## Focus
        A mirror has its focus before it.
    found: []
  - files:
      a.md: |
        Q: What does DNS stand for?
        A: Domain Name System
      b.md: |
        Q: What is DNS?
        A: It looks up a domain name.
    found: []
  - files:
      a.md: |
        # Tide (sea)
        The water rises and falls.
      b.md: |
        # Tide
        Opinion rises and falls.
    found: []
  - files:
      a.md: |
        # Rust
        Iron oxide that forms in damp air.
      b.md: |
        # Iron
        ## Rust
        Iron oxide that forms in air.
        ## Ore
        Rock.
    found: [duplicate/near two-files]
  - files:
      a.md: |
        Q: What does the code below print?
        A: It prints one, two.
      b.md: |
        Q: What does the code below print?
        A: It prints two, one, none.
    found: []
  - files:
      a.md: |
        # Tin alloy
        ## Melting
        A tin alloy melts at a low heat.
      b.md: |
        # Iron alloy
        ## Melting
        An iron alloy melts at a high heat.
    found: []
  - files:
      a.md: |
        ## Anaemia
        Too few red cells.
      b.md: |
        ## Anemia
        A lack of iron in the blood.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        Q: What is a tort?
        A: A civil wrong.
      b.md: |
        Q: What is a tort? How is it proved?
        A: A wrong, by harm.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        # A
        Q: Why does ice float?
        A: Low density.
      b.md: |
        # B
        Q: Why does ice float?
        A: Its lattice is open.
    found: [duplicate/concept two-files]

- about: an item may preview a section
  select: duplicate
  cases:
  - files:
      note.md: |
        - **Stall**: the wing loses its lift
        - **Spin**: one wing stalls first

        ## Stall

        The wing loses its lift at a steep angle.
    found: []

- about: cards that differ in a further field are no exact copies
  select: duplicate
  cases:
  - files:
      a.csv: |
        front,back,working
        Sketch a valve,a disc on a stem,opens when the spring is pressed down
        Sketch a valve,a disc on a stem,shuts when the spring is pressed down
    found: [duplicate/concept one-list]

- about: a records topic scopes its front
  select: duplicate
  cases:
  - files:
      a.csv: |
        front,back,topic
        How to quit,press escape and q,Vi
        How to quit,hold control with x,Nano
    found: []

- about: an everyday heading belongs to its file
  select: duplicate
  cases:
  - files:
      Mowing.md: |
        # Options
        A scythe.
      Sowing.md: |
        # Options
        By hand or by drill.
    found: []

- about: a house placeholder is no duplicate
  select: duplicate
  cases:
  - files:
      a.md: |+
        ## Comet

        Volunteers are wanted.

        ## Nebula

        Volunteers are wanted.

        ## Quasar

        Volunteers are wanted.

      b.md: |+
        ## Comet

        Icy rock.

    found: []

- about: two names of one concept
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Sea breeze
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## What are sea-breezes?
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## Weather vs climate
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## Difference between climate and weather?
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## Precipitation
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## Precipittation
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## Dew point temperature (DPT)
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## DPT
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## Relative air humidity
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## RAH
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## ReLU
        A notion that each forecast uses, with a linear activation.
      b.md: |
        ## Rectified linear units
        Something in a forecast, about air and neurons.
    found: [duplicate/concept two-files]

- about: declared aliases
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ---
        aliases: [onshore wind]
        ---
        # Sea breeze
        It blows on summer afternoons.
      b.md: |
        ## Onshore wind
        Warm air rises over the land and cooler air flows in from the water.
    found: [duplicate/concept two-files]

- about: look alikes
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Front (weather)
        Where two air masses meet.
      b.md: |
        ## Front (war)
        Where two armies meet.
    found: []
  - files:
      a.md: |
        ## Cell
        The smallest living unit.
      b.md: |
        ## Cell
        One box in a spreadsheet.
    found: []
  - files:
      a.md: |
        ## $D_i$
        The demand of buyer i.
      b.md: |
        ## $d_i$
        The demand of one firm.
    found: []
  - files:
      a.md: |
        ## Absorption
        Taking a substance inside.
      b.md: |
        ## Adsorption
        Holding a substance on a surface.
    found: []
  - files:
      a.md: |
        ## Fog
        A cloud that lies on the ground.
      b.md: |
        ## Fog
        Eine Wolke, die auf dem Boden liegt und die Sicht nimmt.
    found: []
  - files:
      a.md: |
        ## Sea breeze
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## Land breeze
        Warm air rises over the lake and cooler air flows in from the water.
    found: []
  - files:
      a.md: |
        ## Capital of Peru?
        Lima
      b.md: |
        ## Largest city of Peru?
        Lima
    found: []
  - files:
      a.md: |
        # Fog
        ## Example
        A valley at dawn.
      b.md: |
        # Hail
        ## Example
        A storm in June.
    found: []

- about: kinds of copy
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Sea breeze
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## **SEA BREEZE?**
        warm air rises over the land and cooler air flows in from the water.
    found: [duplicate/exact two-files]
  - files:
      a.md: |
        ## Sea breeze
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## Sea breeze
        Warm air rises over the land and cooler air flows in from the water. Mostly.
    found: [duplicate/near two-files]
  - files:
      a.md: |
        ## Why is the coast windy?
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## What cools a beach?
        Warm air rises over the land and cooler air flows in from the water.
    found: [duplicate/answer shared-answer]

- about: terms that only look alike
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## The set X ∪ Y
        A notion from the second lesson.
      b.md: |
        ## The set X ∩ Y
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Sleet
        A notion from the second lesson.
      b.md: |
        ## Sleet
        This notion came up in homework.
    found: [duplicate/concept two-files]
  - files:
      a.md: |
        ## Machine
        A notion from the second lesson.
      b.md: |
        ## State machine
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Celsius to and from kelvin
        A notion from the second lesson.
      b.md: |
        ## Celsius from and to kelvin
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Wind chill
        A notion from the second lesson.
      b.md: |
        ## Wind chill / definition
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Melt →
        A notion from the second lesson.
      b.md: |
        ## Melt →
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Main uses of DNA
        A notion from the second lesson.
      b.md: |
        ## Main uses of RNA
        This notion came up in homework.
    found: []
  - files:
      a.md: |
        ## Area when sides = (2, 3)
        A notion from the second lesson.
      b.md: |
        ## Area when sides = (4, 5)
        This notion came up in homework.
    found: []

- about: state is still a command
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Ballot's law
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## State Ballot's law
        Warm air rises over the land and cooler air flows in from the water.
    found: [duplicate/exact two-files]

- about: a section does not repeat its page
  select: duplicate
  cases:
  - files:
      note.md: |
        # Sea breeze

        Warm air rises over the land and cooler air flows in from the water.

        ## Definition

        Cooler air that flows from the water over warm land.
    found: []

- about: sources under qualified titles
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        # Front (weather)

        Warm air rises over the land and cooler air flows in from the water.

        ## References

        Adapted from the school's printed weather handbook, third edition.
      b.md: |
        # Eye (storm)

        Its calm centre.

        ## References

        Adapted from the school's printed weather handbook, third edition.
    found: []

- about: a list of links defines nothing
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Sea breeze
        Warm air rises over the land and cooler air flows in from the water.
      b.md: |
        ## Sea breeze
        - [Coast winds](https://example.org/a)
        - [Warm air](https://example.org/b)
    found: []

- about: lists that differ by a name
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Snow in March
        Oslo, Bergen, Malmo, Turku, Riga, Tartu
      b.md: |
        ## Ports with ferries
        Oslo, Bergen, Malmo, Turku, Riga, Tartu, Kiel
    found: []

- about: a chance of failing denies nothing
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Rain gauge
        The funnel catches drizzle.
      b.md: |
        ## Rain gauge
        A funnel over a jar. The funnel does not catch drizzle.
    found: [conflict/statement one-word]
  - files:
      a.md: |
        ## Rain gauge
        The funnel catches drizzle.
      b.md: |
        ## Rain gauge
        A funnel over a jar. We note the chance that the funnel does not catch drizzle.
    found: [duplicate/concept two-files]

- about: one shared word does not join two senses
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Current
        A steady drift of ocean water, driven by wind, salt and large temperature gaps.
      b.md: |
        ## Current
        Electric charge passing each second along a wire, large near shorted batteries.
    found: []

- about: one question with two answers is no duplicate
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        Q: What is the capital of Brazil?
        A: Brasilia
      b.md: |
        Q: What is the capital of Brazil?
        A: Rio de Janeiro
    found: [conflict/statement one-word]
  - files:
      a.md: |
        Q: Who wrote the duty roster?
        A: Marta Quill
      b.md: |
        Q: Who wrote the duty roster?
        A: Devika Rao
    found: [conflict/statement one-word]
  - files:
      a.md: |
        Q: How many lanes has the north bridge?
        A: Four lanes.
      b.md: |
        Q: How many lanes has the north bridge?
        A: 6 lanes
    found: [conflict/statement one-word]

- about: a question on a term is its rival
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Flux

        Lowers the melting point.
      b.md: |
        ## What does a flux do?

        Raises the melting point.
    found: [conflict/statement one-word]

- about: the words of a name may come in any order
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Span of the north bridge

        40 m
      b.md: |
        ## North bridge span

        55 m
    found: [conflict/statement one-word]

- about: a bare measure is a definition
  select: duplicate,conflict
  cases:
  - files:
      a.md: |
        ## Sprint

        14 days
      b.md: |
        ## Sprint

        10 days
    found: [conflict/statement one-word]

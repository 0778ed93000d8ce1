"""Works out, once, what the rules ask about: each entry's concept, answer and formulas, and the index of them all."""

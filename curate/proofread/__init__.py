"""A model reads; this chooses what it reads, tests what it says, and has it recorded."""

"""Shows an entry as its author sees it, in HTML that can run nothing. It is slow to import.

`faces` gives an entry's sides as they were written, and `passage` renders one.
"""

"""One reader per format; each turns a file into entries with exact positions."""

"""Writes a collection in another format, which reads back as the same entries."""

"""Anki's notes, from packages, text exports and CrowdAnki."""

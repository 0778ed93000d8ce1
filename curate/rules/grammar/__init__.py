"""Grammar, as LanguageTool finds it."""

"""The dashboard, and the summaries that go with it."""

"""Where a model's recorded claims stand in today's notes. Nothing here talks to a model."""

"""The Arena's routes under /api/."""

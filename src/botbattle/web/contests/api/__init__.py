"""The routes under /api/contests."""

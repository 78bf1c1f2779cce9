"""Marking bots by a rubric, with receipts that anyone can check."""

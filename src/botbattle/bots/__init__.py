"""Bots: from what a student hands in, to a process that answers boards."""

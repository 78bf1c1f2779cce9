"""One match: the loop, its messages, and the workers that run it."""

"""Positions with right or wrong moves, and whether a bot passes them."""

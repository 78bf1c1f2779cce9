"""The browser player, and the single file that plays a match from disk."""

"""Entries whose source is alike. Nothing here knows Django."""

"""Entries that answer the same positions alike. Nothing here knows Django."""

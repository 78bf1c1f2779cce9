"""The pages for the whole server: its games and its accounts."""

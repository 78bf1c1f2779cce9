"""`serve --workers`: processes that share the server's port, around the one that plays matches."""

"""Staff and students: who they are, and logging in."""

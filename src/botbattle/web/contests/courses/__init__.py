"""A course around its contests: rounds, staff and their roles, and the history."""

"""Marks by a rubric, their release and their export; and the grade sheet."""

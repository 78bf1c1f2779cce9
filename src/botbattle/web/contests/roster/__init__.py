"""A school's list of students: reading it, and enrolling from it."""

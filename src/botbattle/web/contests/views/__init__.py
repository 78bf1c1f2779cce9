"""The pages of contests: a student's and the public's, and under /manage an organiser's."""

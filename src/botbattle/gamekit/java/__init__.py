"""Running a `Game.java`, written for the original system, behind the Python interface."""

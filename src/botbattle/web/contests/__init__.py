"""Contests: a class enrols, submits bots until a deadline, and plays a tournament."""

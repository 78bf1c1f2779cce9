"""Leads on copied entries, for a teacher."""

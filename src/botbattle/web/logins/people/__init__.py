"""Which account belongs to someone whom the school has vouched for."""

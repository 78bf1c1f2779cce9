"""A link on which people follow what a projector shows: finals, or a match from the Arena."""

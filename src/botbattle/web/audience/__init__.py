"""A link on which people follow what a projector shows of the finals."""

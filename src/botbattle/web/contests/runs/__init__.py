"""The tournaments that a teacher asks for: the finals, or the games behind the marks."""

"""What a game author touches, and the loading of a game folder."""

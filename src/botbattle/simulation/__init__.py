"""Playing a game move by move in the caller's own process, with no bots and no clock."""

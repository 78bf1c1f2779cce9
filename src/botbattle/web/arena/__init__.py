"""The Test Arena: pick a game and two players, and watch them play."""

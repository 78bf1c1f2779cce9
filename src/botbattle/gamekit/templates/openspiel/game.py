"""$title, from OpenSpiel $version."""

from botbattle.gamekit.openspiel import game_class

Game = game_class("$name")

"""What each of a game's charts shows. Round t is drawn at x = t."""

"""Saved games: the file, and the journal that keeps a game as it is played."""

"""The Play screen: one live game."""

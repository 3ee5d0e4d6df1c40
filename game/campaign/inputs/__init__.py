"""The ways in which a level is played. Each keeps an entry that the model can score."""

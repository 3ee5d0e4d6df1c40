"""Files that the game reads and writes."""

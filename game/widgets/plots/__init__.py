"""Live plots that cost the same to draw however long the game is."""

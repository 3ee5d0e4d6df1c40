"""Demo scripts and their timing, without Qt."""

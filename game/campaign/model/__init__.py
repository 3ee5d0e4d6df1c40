"""Levels, their scoring and homework, without Qt."""

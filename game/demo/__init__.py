"""Demos and exports: a game shown on a stage, live or frame by frame."""

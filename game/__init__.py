"""Rigged Casino: everything that a user touches."""

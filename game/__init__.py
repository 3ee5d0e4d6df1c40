"""Rigged Casino: everything that a user touches."""

VERSION = "0.1.0"  # the build reads it from here

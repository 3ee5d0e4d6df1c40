"""Drafts of plans, in the shape of their TOML files, without Qt."""

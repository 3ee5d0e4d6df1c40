"""A class, its lesson, its record and its server, without Qt."""

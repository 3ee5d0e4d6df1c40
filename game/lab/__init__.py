"""The labs: the book's experiments, with live controls."""

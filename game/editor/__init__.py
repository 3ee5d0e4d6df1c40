"""The strategy editor: from an idea for a plan to evidence about it."""

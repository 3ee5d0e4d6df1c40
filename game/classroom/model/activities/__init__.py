"""A file for each kind of activity. Each becomes one or more steps of a lesson."""

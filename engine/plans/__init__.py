"""Plans: adversaries written as data, which run at compiled speed and are safe to accept."""

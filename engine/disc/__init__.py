"""Algorithm 16 on the unit ball: a linear bandit, beside the K-armed loop."""

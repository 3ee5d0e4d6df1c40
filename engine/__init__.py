"""The mathematics of adversarial bandits: no Qt, no network, and no files but its own cache."""

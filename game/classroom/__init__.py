"""The classroom: a lecture hall plays from its phones."""

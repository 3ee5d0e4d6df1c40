"""The adversaries: a file a family. Most are plans."""

"""What each lab works out, without Qt. A file a lab."""

"""The disc lab's views: it is played, where the other labs are only watched."""

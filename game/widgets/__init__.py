"""Parts of the window that its features share."""

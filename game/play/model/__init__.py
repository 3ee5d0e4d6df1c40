"""What the Play screen knows and says, without Qt."""

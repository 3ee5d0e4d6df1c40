"""The Game and Export menus, which reach across the Play screen, files and demos."""

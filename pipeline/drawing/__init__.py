"""How boards look. Each game has a folder here, with a module for each protocol beside it."""

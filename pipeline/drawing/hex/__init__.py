"""How Hexwords boards look."""

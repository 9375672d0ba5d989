"""How Word Grid boards look."""

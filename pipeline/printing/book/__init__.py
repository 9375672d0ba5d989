"""A book's interior, from a plan."""

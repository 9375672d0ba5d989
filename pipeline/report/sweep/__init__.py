"""`sweep`: one preset made under each of several values of a recipe key, and charted."""

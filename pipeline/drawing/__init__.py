"""How each game looks, in a terminal and as a picture."""

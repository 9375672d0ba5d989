"""How boards look. Each game has a folder here, with `text.py` and `picture.py`."""

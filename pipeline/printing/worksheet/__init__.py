"""A class's worksheet, from a week's spelling words."""

"""The lists that ship with puzzlemill: their sources, editions and filters."""

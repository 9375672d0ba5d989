"""The compiled searches, which the rest of the game calls through `TracedBoard`."""

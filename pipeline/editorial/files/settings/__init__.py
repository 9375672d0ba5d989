"""`puzzlemill.toml`: the time zone, the slots and the house rules."""

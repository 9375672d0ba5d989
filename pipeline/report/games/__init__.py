"""What the report says about each game."""

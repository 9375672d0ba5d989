"""What the report says about Hexwords."""

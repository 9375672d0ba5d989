"""What the report says about Word Grid."""

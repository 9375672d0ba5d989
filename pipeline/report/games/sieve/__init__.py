"""What the report says about Word Sieve."""

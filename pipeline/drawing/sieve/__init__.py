"""How Word Sieve boards look."""

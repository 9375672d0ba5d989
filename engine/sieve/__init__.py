"""Word Sieve: cross out filler until every row and column spells a word as long as its clue."""

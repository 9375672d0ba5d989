"""Source word lists, block lists, and the recipes that make each game's lexicon from them."""

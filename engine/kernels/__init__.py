"""What compiled code shares: the decorator, vector operations, random streams and the trie."""

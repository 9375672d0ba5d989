"""From a board to its answer, its grade and its explanation."""

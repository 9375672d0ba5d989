"""The parts of a report that are the same for every game."""

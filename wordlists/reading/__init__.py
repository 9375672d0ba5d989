"""From a file, as someone saved it, to words."""

"""The games: computation only, with no files, processes or printing."""

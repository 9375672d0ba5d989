"""A document, its tables and charts, and the files that it is written to."""

"""All input and output: files, workers, pages and commands."""

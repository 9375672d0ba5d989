"""Writing the site to a folder, as a transaction, and doing no work twice."""

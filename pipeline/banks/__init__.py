"""Parquet banks and studies: making them, reading them and checking them."""

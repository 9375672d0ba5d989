"""The standard build: the built-in lists, banks and studies."""

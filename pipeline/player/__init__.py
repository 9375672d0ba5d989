"""The games in a browser: the pages, the server that shows them, and the static copy."""

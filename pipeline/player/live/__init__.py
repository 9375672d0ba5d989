"""`serve --live`: games between two devices, with the server as their referee."""

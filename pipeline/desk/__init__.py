"""The editor's desk: a local web page over the same code as the commands."""

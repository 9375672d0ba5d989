"""The editor's name, logo and colours, as files of the site."""

"""The editor's files, read and written: settings, calendar, bans and notes."""

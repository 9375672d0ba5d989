"""Everything with a file, a process or a person at the other end."""

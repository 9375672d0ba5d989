"""The board editor's side of the server: what it says of a draft, and how it fills one."""

"""A regular package, or the stray `tests` package that spylls installs would hide this one."""

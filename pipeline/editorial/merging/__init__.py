"""Joining two editors' files after a merge in Git."""

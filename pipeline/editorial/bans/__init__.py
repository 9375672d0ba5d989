"""Banning and allowing words, and what that would do to boards."""

"""Filling the calendar, and changing what is on it."""

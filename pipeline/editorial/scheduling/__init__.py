"""Filling the calendar, and reviewing what is on it."""

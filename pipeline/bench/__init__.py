"""Timing the games, alone and against another program."""

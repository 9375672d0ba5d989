"""Hexwords: Hex, played by spelling words."""

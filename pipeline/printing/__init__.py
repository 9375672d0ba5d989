"""Boards on paper."""

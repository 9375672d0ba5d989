"""Measures of boards, and their estimates with intervals."""

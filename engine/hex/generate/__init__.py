"""From a seed to boards."""

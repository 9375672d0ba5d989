"""The published figures, the evidence for each, and the verdicts."""

"""Word Grid: find words by tracing them through touching tiles."""

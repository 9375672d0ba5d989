"""What every stage runs on: workers, a cluster, whole-file writes and the workspace."""

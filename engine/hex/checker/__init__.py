"""The plain checker: the rules again, sharing no code with the kernels or their wrappers."""

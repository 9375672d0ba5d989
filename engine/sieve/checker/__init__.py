"""The rules again, in plain Python that shares no code with the solver or the search."""

"""The rules again, in simple Python that shares no code with the solver or the search."""

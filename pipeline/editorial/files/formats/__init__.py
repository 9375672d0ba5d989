"""What the editor's files share: CSV, dates, format marks and Git's conflict markers."""

"""What an editor is told about the calendar: flags, its status and the audit."""

"""The command line: arguments and messages only. Commands import heavy libraries when run."""

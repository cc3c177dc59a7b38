"""The command line: arguments in, results out. Commands import their work only when they run."""

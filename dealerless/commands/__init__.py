"""What each command does. The command line imports these only when they are run."""

"""How CardRPG is shown."""

"""How CardHack 1 is shown."""

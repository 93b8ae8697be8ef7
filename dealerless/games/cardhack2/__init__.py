"""How CardHack 2 is shown."""

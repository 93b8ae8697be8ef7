"""How the free table is shown."""

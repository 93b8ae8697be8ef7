"""CardRPG, a role-playing game for a standard deck and dice, by Ray of Ash."""

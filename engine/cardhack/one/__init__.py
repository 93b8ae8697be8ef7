"""CardHack version 1: a dealer against the party."""

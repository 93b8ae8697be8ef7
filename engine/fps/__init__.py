"""First-Person Shooter, a two-player deck for the card game Dvorak, by Alistair (2002)."""

"""How First-Person Shooter is shown."""

"""CardHack version 2: no dealer."""

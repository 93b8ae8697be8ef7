"""What the displays of both versions of CardHack share."""

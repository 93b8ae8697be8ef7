"""What the lobby shows, and the tables that it starts."""

"""The table in a terminal: full screen, or as plain lines."""

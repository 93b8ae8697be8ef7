"""What every screen shares, and the one for scripts. The terminal and the page build on it."""

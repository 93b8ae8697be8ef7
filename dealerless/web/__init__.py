"""The table in the browser: a page that this process serves on loopback."""

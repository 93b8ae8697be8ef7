"""A live table in the page."""

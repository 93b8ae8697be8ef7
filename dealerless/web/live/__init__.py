"""A room and its matches, live in the page."""

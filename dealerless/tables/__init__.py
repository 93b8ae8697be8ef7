"""Playing, hosting, joining, resuming and watching, on any screen."""

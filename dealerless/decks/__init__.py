"""Deck files for the free table: a reader for each format, and the export. None does I/O."""

"""Saved matches: the log file, the store, audit and playback."""

"""Asking a person only when there is something to decide, or a secret to keep."""

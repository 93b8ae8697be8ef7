"""Lending seats to friends who have only a browser."""

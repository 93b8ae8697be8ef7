"""The protocol by which peers play a match without trusting each other."""

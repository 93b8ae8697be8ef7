"""What the replay viewer is given: a match's moments, its verdict and its luck."""

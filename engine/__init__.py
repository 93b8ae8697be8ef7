"""The rules of every game, and bots. No I/O, clock, cryptography or randomness of its own."""

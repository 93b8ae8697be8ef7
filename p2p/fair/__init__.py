"""The cryptography of fair play: encrypted piles, shared dice and sealed plays."""

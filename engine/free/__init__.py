"""The free table: any deck, where the players keep the rules and the program the secrets."""

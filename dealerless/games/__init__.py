"""How each game is shown, in a folder of the game's name, and the parts that they share."""

"""What each move is worth and why, in one position or through a whole game."""

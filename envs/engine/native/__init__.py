"""The compile cache, memory and other machinery that is not the game."""

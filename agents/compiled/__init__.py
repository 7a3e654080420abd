"""Players and table loops that run inside compiled code."""

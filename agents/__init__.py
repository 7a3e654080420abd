"""Players, and the environments that seat them as opponents."""

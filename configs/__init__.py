"""Rule presets and training recipes, as package data."""

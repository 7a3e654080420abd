"""Spelling, files, limits, format versions, seeds and threads. Nothing here knows of cards."""

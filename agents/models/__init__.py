"""Models that were made elsewhere, as agents."""

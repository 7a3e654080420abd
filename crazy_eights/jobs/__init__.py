"""Independent jobs on this process, on local processes or on a Ray cluster. Nothing here knows of cards."""

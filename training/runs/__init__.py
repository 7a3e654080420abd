"""What a run keeps: its folder, its checkpoint, its pool of past selves and its examiner."""

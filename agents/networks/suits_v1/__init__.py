"""The network that treats all suits alike."""

"""What one seat may know, and how it is read from JSON."""

"""What the library and the command both call."""

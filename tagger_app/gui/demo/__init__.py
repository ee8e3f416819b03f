"""The demonstration's window. It is painted for a projector, and writes nothing."""

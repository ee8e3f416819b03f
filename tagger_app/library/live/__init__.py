"""A library held open by the window: its threads, and its state in plain Python."""

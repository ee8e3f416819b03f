"""How well tags are completed: the papers' experiments, and the demonstration."""

"""Building blocks that know nothing of a library."""

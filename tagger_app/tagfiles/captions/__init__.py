"""A text file of tags beside each photo."""

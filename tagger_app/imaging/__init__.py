"""From a picture file to a thumbnail and features."""

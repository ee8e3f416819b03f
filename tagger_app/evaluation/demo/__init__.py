"""The demonstration: drawn scenes, and tags that are hidden and come back."""

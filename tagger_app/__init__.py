"""Tagger suggests the tags that photos are missing, in their owner's vocabulary."""

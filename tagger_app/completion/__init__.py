"""Tag completion: arrays in, arrays out."""

"""Tables of labels: CSV, TSV and JSON Lines."""

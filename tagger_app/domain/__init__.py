"""Small records and errors that every layer shares."""

"""What the parsers raise. They see only bytes; whoever knows the file's name adds it."""


class Malformed(Exception):
    """Metadata that may hold keywords does not parse, or is beyond a limit."""


class Damaged(Malformed):
    """The picture's own structure is broken or cut off. What came before that is still good."""


class Unusual(Malformed):
    """The file can be read, but rewriting it might harm it."""

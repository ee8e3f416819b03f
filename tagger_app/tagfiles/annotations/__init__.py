"""Labels that are only read: a new tag has no box or page to go with it."""

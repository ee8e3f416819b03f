"""The ways of working on a library, one a module."""

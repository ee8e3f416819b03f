"""A table with a `tags` column, as states."""

import csv

import numpy as np


def read_states(path):
    """The files that the table lists, and their dense states over its sorted tags."""
    with path.open(encoding="utf-8", newline="") as file:
        photos = {row["file"]: set(row["tags"].split(";")) - {""} for row in csv.DictReader(file)}
    column = {tag: number for number, tag in enumerate(sorted(set().union(*photos.values())))}
    states = np.zeros((len(photos), len(column)), np.int8)
    for row, tags in enumerate(photos.values()):
        states[row, [column[tag] for tag in tags]] = 1
    return list(photos), states

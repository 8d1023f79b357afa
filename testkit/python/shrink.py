"""Copies an SQLite file with the smallest pages, since Synapse has hundreds of empty tables."""

import sqlite3
import sys

if __name__ == "__main__":
    source = sqlite3.connect(sys.argv[1], isolation_level=None)
    source.execute("PRAGMA journal_mode = DELETE")
    source.execute("PRAGMA page_size = 512")
    source.execute("VACUUM INTO ?", [sys.argv[2]])

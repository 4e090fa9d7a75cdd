"""Seven-Up's record: writing and checking it."""

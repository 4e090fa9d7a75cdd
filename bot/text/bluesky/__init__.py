"""Posts, which must fit in 300 graphemes."""

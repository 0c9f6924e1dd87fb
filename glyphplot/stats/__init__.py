"""Stats: each takes ``Rows`` and returns a ``Frame``, which has one line for each glyph."""

"""A line for each glyph, with a cell under each column's name."""

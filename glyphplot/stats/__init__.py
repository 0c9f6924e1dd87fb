"""One glyph for many rows: grouping the rows, and what each group has in common."""

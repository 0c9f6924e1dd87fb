"""From a table to what each glyph shows: values, colours, marks and coordinates."""

"""From a frame to what is drawn of each glyph: values from 0 to 1, marks and patterns."""

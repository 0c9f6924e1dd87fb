"""The built-in glyphs, one to a file."""

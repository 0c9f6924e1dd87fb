"""Where glyphs go. A layout returns a placement, and draws nothing."""

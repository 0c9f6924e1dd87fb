"""How glyphs fill a room of a given size: in a grid, a table, a close-up or a plane."""

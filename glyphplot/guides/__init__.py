"""What explains the glyphs: the key, the legend, the colorbar and decision regions."""

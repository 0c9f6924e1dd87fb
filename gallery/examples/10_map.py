"""Where was the murder rate highest in 1976?

In the South-east, where incomes were low. Crowded states are moved apart, with lines back.
"""

from pathlib import Path

import geopandas

import glyphplot as gp

outlines = geopandas.read_file(Path(__file__).parent / "../data/states.geojson").to_crs("EPSG:5070")
states = outlines.join(gp.load_dataset("states"), on="state", how="inner")
plot = states.glyph.thermometers(
    {"fill": "murder", "height": "income"}, layout="map", label="abbreviation", dodge=True
)
plot.save("map.png")

"""Where was the murder rate highest in 1976?

In the South-east, where incomes were low. Crowded states are moved apart, with lines back.
"""

import glyphplot as gp

states = gp.load_dataset("states")
plot = states.glyph.thermometers(
    {"fill": "murder", "height": "income"}, x="longitude", y="latitude", dodge=True
)
plot.save("map.png")

"""Which of New York's airports serves which city?

Flights to the west coast leave from JFK and Newark, and hardly ever from LaGuardia. A pie's area is
the number of flights in 2013.
"""

from pathlib import Path

import geopandas
import matplotlib.pyplot as plt
import pandas as pd

import glyphplot as gp

data = Path(__file__).parent / "../data"
origins = ["EWR", "JFK", "LGA"]
airports = pd.read_csv(data / "flights.csv", index_col="airport")
airports["flights"] = airports[origins].sum(axis=1)
figure, ax = plt.subplots(figsize=(10, 5.2), layout="constrained")
geopandas.read_file(data / "states.geojson").plot(ax=ax, color="0.95", edgecolor="0.75", lw=0.5)
ax.set_axis_off()
gp.pies(airports, origins, x="lon", y="lat", size="flights", label=False, dodge=True, ax=ax)
figure.savefig("pie-map.png")

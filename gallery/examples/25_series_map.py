"""When do New Yorkers fly where?

To Florida in winter, and to Seattle in summer. Each line is an airport's flights a day, from
January to December 2013, as a share of its own mean.
"""

import calendar
from pathlib import Path

import cartopy.crs
import geopandas
import matplotlib.pyplot as plt
import pandas as pd

data = Path(__file__).parent / "../data"
airports = pd.read_csv(data / "flights.csv", index_col="airport").query("EWR + JFK + LGA > 3500")
months = list(airports.loc[:, "Jan":"Dec"])
daily = airports[months] / calendar.mdays[1:]
airports[months] = daily.div(daily.mean(axis=1), axis=0)

degrees = cartopy.crs.PlateCarree()
projection = cartopy.crs.AlbersEqualArea(-96, 37.5, standard_parallels=(29.5, 45.5))
figure, ax = plt.subplots(
    figsize=(11, 6), layout="constrained", subplot_kw={"projection": projection}
)
outlines = geopandas.read_file(data / "states.geojson").geometry
ax.add_geometries(outlines, degrees, facecolor="0.95", edgecolor="0.75", linewidth=0.5)
ax.set_extent([-121, -70, 22, 50], degrees)
ax.set_axis_off()
airports.glyph.lines(months, x="lon", y="lat", transform=degrees, dodge=True, size=38, ax=ax)
figure.savefig("series-map.png")

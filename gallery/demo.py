"""Draw the penguins as faces and mtcars in all five glyphs, into the folder that is named."""

import sys
from pathlib import Path

import glyphplot as gp

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
cars, penguins = gp.load_dataset("mtcars"), gp.load_dataset("penguins")
measurements = ["bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"]
plots = {
    "penguins-faces": penguins.glyph.faces(measurements, color=gp.LDA("species")),
    "mtcars-faces": cars.glyph.faces(),
    "mtcars-stars": cars.glyph.stars(),
    "mtcars-segments": cars.glyph.segments(),
    "mtcars-spider": cars.glyph.spider(rows=["Honda Civic", "Ferrari Dino", "Cadillac Fleetwood"]),
    "mtcars-thermometers": cars.glyph.thermometers(["mpg", "hp", "wt"]),
}
print("The pictures are:")
for name, plot in plots.items():
    path = (folder / f"{name}.png").resolve()
    plot.save(path)
    print(f"  {path}")

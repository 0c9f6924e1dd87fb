from looking import MEASUREMENTS, pixels, with_column
from matplotlib.backend_bases import MouseEvent

import glyphplot as gp


def tooltips(plot, cursor, x, y):
    MouseEvent("motion_notify_event", plot.figure.canvas, x, y)._process()
    return [selection.annotation.get_text().splitlines() for selection in cursor.selections]


def test_hover_tells_the_row_its_values_and_its_class(penguins):
    plot = penguins.glyph.faces(MEASUREMENTS, color=gp.LDA("species"), sort="body_mass_g")
    cursor = plot.hover()
    plot.figure.canvas.draw()
    [lines] = tooltips(plot, cursor, *plot.ax.transData.transform(plot.positions.loc[73]))
    posterior = plot.classification.posterior.at[73, "Chinstrap"]
    assert lines[:2] == ["73", "bill_length_mm (smile): 45.8"]
    assert lines[-3:-1] == [f"predicted: Chinstrap ({posterior:.1%})", "true species: Adelie"]
    assert not tooltips(plot, cursor, 1, 1)


def test_hover_on_a_spider_keeps_text_plain():
    plot = gp.spider(with_column([1, 5, 3]).set_axis(["x", "cost_$ / rev_$", "z"]))
    cursor = plot.hover()
    plot.figure.canvas.draw()
    x, y = plot.ax.transData.transform((0, 0))
    [lines] = tooltips(plot, cursor, x + plot.artist.get_size() / 2 * 100 / 72, y)
    assert lines[:2] == ["cost_$ / rev_$", "a: 5"]
    pixels(plot)

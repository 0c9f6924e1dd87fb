"""The recipes for a stat and a layout in the architecture page give working plots."""

import re
from pathlib import Path

import numpy as np
import pytest
from looking import THREE, glyph_centers, words

from glyphplot import pipeline
from glyphplot.layouts import choose
from glyphplot.stats.groups import Statistics


@pytest.fixture
def recipes():
    page = (Path(__file__).parent.parent / "docs/architecture.md").read_text("utf-8")
    scope = {"np": np}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL)[1:]:
        exec(example, scope)
    return scope


def test_a_stat_needs_only_its_frame(recipes, monkeypatch, cars):
    halves = recipes["Halves"](Statistics("median", (0.25, 0.75)))
    monkeypatch.setattr(pipeline, "stat_for", lambda *request: halves)
    plot = cars.glyph.stars(THREE, color="cyl")
    expected = [cars[THREE][:16].median(), cars[THREE][16:].median()]
    assert np.allclose(plot.summary.center, expected)
    assert "second half" in " ".join(words(plot))


def test_a_layout_needs_only_its_plane(recipes, monkeypatch, cars):
    monkeypatch.setitem(choose._LAYOUTS, "pca", recipes["LevelAndRange"])
    plot = cars.glyph.stars(THREE, layout="pca", scale="minmax")
    scaled = (cars[THREE] - cars[THREE].min()) / (cars[THREE].max() - cars[THREE].min())
    assert np.allclose(plot.positions.x, scaled.mean(axis=1))
    assert np.allclose(plot.positions.y, scaled.max(axis=1) - scaled.min(axis=1))
    assert glyph_centers(plot).real.argmax() == scaled.mean(axis=1).argmax()
    assert plot.ax.get_ylabel() == "range"

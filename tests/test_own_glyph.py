"""A user's glyph gets all that the built-in ones have."""

from dataclasses import dataclass, make_dataclass

import numpy as np
import pytest
from looking import THREE, assert_tidy, center_of, pixels, text_named, with_column, words

import glyphplot as gp


@dataclass(frozen=True, kw_only=True)
class Kite(gp.Glyph):
    feature_names = ("span", "tail")
    nose: float = 0.5

    def shape(self, values, missing):
        span, tail = 0.2 + 0.8 * values.T
        x = np.outer(span, [0, 1, 0, -1])
        y = np.outer(tail, [0, 0, -1, 0]) + np.array([self.nose, 0, 0, 0])
        return [gp.Part(np.stack([x, y], axis=-1), shows=["span", "tail"], fill="wash")]


def test_scales_layouts_colours_and_key(cars):
    plot = gp.plot(
        cars, Kite({"tail": "mpg"}), color=gp.LDA("cyl", THREE), layout="similar", reference="mean"
    )
    assert plot.values["tail"]["Toyota Corolla"] == 1
    assert {"mpg", "tail", "10.4", "33.9", "Valiant"} <= set(words(plot))
    assert_tidy(plot)


def test_missing_and_out_of_range_marks():
    def picture(value):
        return pixels(gp.plot(with_column([value]), Kite(["a"]), scale=(0, 1), key=False)).tobytes()

    assert len({picture(value) for value in (np.nan, 0.5, 1, 2)}) == 4


def test_fields_are_style_options(cars):
    assert gp.plot(cars, Kite(["mpg"]), nose=0.9).artist.shape.nose == 0.9
    with pytest.raises(gp.GlyphError, match="Did you mean 'nose'"):
        gp.plot(cars, Kite(["mpg"]), nse=0.9)


def test_a_style_option_may_have_any_ordinary_name(cars):
    names = ["spread", "prepare", "reach", "corners", "anchors", "setting", "noun", "encode"]
    fields = [(name, float, 0.5) for name in names]
    Named = make_dataclass("Named", fields, bases=(Kite,), frozen=True, kw_only=True)
    plots = [gp.plot(cars, kind(["mpg"]), color=gp.LDA("cyl")) for kind in (Named, Kite)]
    assert (pixels(plots[0]) == pixels(plots[1])).all()


def test_a_malformed_shape_is_refused_before_drawing(cars):
    class Flat(gp.Glyph):
        def shape(self, values, missing):
            return [gp.Part(values)]

    with pytest.raises(gp.GlyphError, match=r"rows, vertices, 2"):
        gp.plot(cars, Flat())


class Pins(gp.Glyph):
    """A pin for each column, from left to right."""

    def value_positions(self, values):
        return np.linspace(-0.8, 0.8, values.shape[1]) + 1j * (1.6 * values - 0.8)

    def shape(self, values, missing):
        tips = self.value_positions(values)
        return [gp.Part(np.stack([tips.real - 1j, tips], axis=-1), closed=False)]


def test_key_kind_chooses_the_key(cars):
    def places(kind):
        glyph = type("Mine", (Pins,), {"key_kind": kind})(THREE, scale="shared")
        plot = gp.plot(cars, glyph, label=False)
        return np.array([center_of(text_named(plot, name)) for name in THREE])

    series, spokes = places("series"), places("spokes")
    assert (np.diff(series.real) > 0).all()
    assert np.ptp(series.imag) < 3
    turns = np.angle(spokes - spokes.mean(), deg=True)
    assert np.abs(turns - [0, 120, -120]).max() < 15

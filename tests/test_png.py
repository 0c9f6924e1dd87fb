"""``save`` writes the PNG that matplotlib would, as Pillow reads them."""

import io

import matplotlib as mpl
import numpy as np
import pytest
from PIL import Image


def opened(save, **options):
    save(file := io.BytesIO(), format="png", **options)
    return Image.open(file)


def test_pixels_and_resolution_are_those_of_savefig(cars):
    plot = cars.head(5).glyph.stars(color="cyl")
    ours, theirs = opened(plot.save), opened(plot.figure.savefig, dpi=200)
    assert np.array_equal(ours, theirs)
    assert ours.info["dpi"] == theirs.info["dpi"]


def test_a_print_size_survives(cars):
    plot = cars.head(5).glyph.stars(figsize=(3.5, 4))
    image = opened(plot.save, dpi=300)
    assert image.size == (1050, 1200)
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.02)


def test_metadata_and_pillows_options_are_kept(cars):
    plot = cars.head(5).glyph.stars()
    assert opened(plot.save, metadata={"Title": "Cars"}).text["Title"] == "Cars"
    assert opened(plot.save, pil_kwargs={"dpi": (254, 254)}).info["dpi"] == (254, 254)


def test_saving_leaves_the_canvas_and_the_backend(cars):
    plot = cars.head(5).glyph.stars()
    before = plot.figure.canvas, mpl.get_backend()
    opened(plot.save)
    assert (plot.figure.canvas, mpl.get_backend()) == before


def test_an_unknown_option_is_named(cars):
    with pytest.raises(TypeError, match="transparant"):
        opened(cars.head(5).glyph.stars().save, transparant=True)

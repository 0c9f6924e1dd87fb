import matplotlib

matplotlib.use("agg")

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import glyphplot as gp


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


@pytest.fixture(params=["stars", "spider", "segments", "thermometers", "faces"])
def draw(request):
    """Each of the five plotting functions in turn."""
    return getattr(gp, request.param)


@pytest.fixture(params=["stars", "segments", "thermometers", "faces"])
def draw_apart(request):
    """Each plotting function whose glyphs have places of their own."""
    return getattr(gp, request.param)


@pytest.fixture
def cars():
    return gp.load_dataset("mtcars")


@pytest.fixture
def penguins():
    return gp.load_dataset("penguins")


@pytest.fixture
def states():
    return gp.load_dataset("states")


@pytest.fixture
def iris():
    return pd.read_csv(Path(__file__).parent / "mass" / "iris.csv")

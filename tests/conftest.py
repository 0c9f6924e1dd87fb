import matplotlib

matplotlib.use("agg")

from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd
import pytest

import glyphplot as gp

FUNCTIONS = [
    gp.stars, gp.spider, gp.segments, gp.thermometers, gp.faces,
    gp.pies, gp.bars, gp.lines, gp.points,
]  # fmt: skip


def pytest_generate_tests(metafunc):
    """``draw`` is each plotting function, and ``draw_apart`` each but the spider.

    A test that has no meaning for some glyphs has one of the marks in looking.py.
    """
    excepted = [each for mark in metafunc.definition.iter_markers("but") for each in mark.args]
    for name, others in (("draw", []), ("draw_apart", ["spider"])):
        if name in metafunc.fixturenames:
            chosen = [each for each in FUNCTIONS if each.__name__ not in excepted + others]
            metafunc.parametrize(name, chosen)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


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

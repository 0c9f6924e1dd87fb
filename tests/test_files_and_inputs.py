"""Saving harms no file, and glyphplot works in unusual Pythons and on other libraries' tables."""

import io
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import duckdb
import matplotlib as mpl
import numpy as np
import pandas as pd
import polars as pl
import pytest
import xarray
from looking import THREE
from numpy.testing import assert_allclose
from PIL import Image

import glyphplot as gp

resource = pytest.importorskip("resource")


def test_a_full_disk_leaves_the_old_file_whole(cars, tmp_path):
    plot, old = cars.glyph.stars(), tmp_path / "old.png"
    old.write_bytes(b"old" * 9000)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5000, limits[1]))
    try:
        for path in (old, tmp_path / "new.png"):
            with pytest.raises(OSError, match="too large"):
                plot.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert old.read_bytes() == b"old" * 9000
    assert list(tmp_path.iterdir()) == [old]


def test_links_and_permissions_hold(cars, tmp_path):
    real, soft, hard = (tmp_path / f"{name}.png" for name in ("real", "soft", "hard"))
    real.touch(0o640)
    soft.symlink_to(real)
    hard.hardlink_to(real)
    cars.glyph.stars().save(soft)
    assert soft.is_symlink()
    assert hard.read_bytes().startswith(b"\x89PNG")
    assert real.stat().st_mode & 0o777 == 0o640


def test_svg_goes_to_a_temporary_text_file(cars):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        cars.glyph.stars().save(file, format="svg")
        file.flush()
        assert "Valiant" in Path(file.name).read_text("utf-8")


def test_the_facecolor_for_saving_may_be_set_before_or_around_save(cars):
    with mpl.rc_context({"savefig.facecolor": "blue"}):
        plot = cars.glyph.stars()
    plot.save(before := io.BytesIO())
    with mpl.rc_context({"savefig.facecolor": "red"}):
        plot.save(around := io.BytesIO())
    corners = [Image.open(each).getpixel((0, 0))[:3] for each in (before, around)]
    assert corners == [(0, 0, 255), (255, 0, 0)]


@pytest.mark.parametrize("name", ["figure.constrained_layout.use", "figure.autolayout"])
def test_two_saves_give_one_file(cars, name):
    files = io.BytesIO(), io.BytesIO()
    with mpl.rc_context({name: True}):
        plot = cars.glyph.stars(x="wt", y="hp")
        for file in files:
            plot.save(file)
    assert files[0].getvalue() == files[1].getvalue()


def test_other_libraries_tables(cars):
    table = cars[THREE]
    expected = gp.stars(table).values
    wide = pl.from_pandas(table).with_columns(
        pl.col("hp").cast(pl.Int128), big=pl.lit(1, pl.Int128)
    )
    reader = duckdb.sql("SELECT * FROM cars").to_arrow_reader()
    for data in (xarray.DataArray(table), table.to_xarray(), wide, reader.read_all()):
        assert_allclose(gp.stars(data, THREE).values, expected)


def test_python_without_threads_or_a_standard_error(monkeypatch, iris):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    expected = gp.KNN("Species").classify(iris).summary
    monkeypatch.setattr(threading.Thread, "start", refuse)
    monkeypatch.setattr(sys, "stderr", None)
    assert gp.KNN("Species").classify(iris).summary == expected
    rows = pd.DataFrame({"a": np.arange(300_001) / 2, "g": 1})
    assert gp.bars(rows, by="g").summary.center.a.item() == 75_000


@pytest.mark.parametrize("is_terminal", [True, False])
def test_progress_leaves_the_way_of_starting_processes_open(is_terminal):
    script = f"""
import multiprocessing, sys, threading, glyphplot as gp
class Stream:
    write = flush = lambda *_: None
    isatty = lambda _: {is_terminal}
sys.stderr = Stream()
gp.LDA("cyl", ["mpg", "hp"]).classify(gp.load_dataset("mtcars"))
multiprocessing.set_start_method("spawn")
print(threading.active_count())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"

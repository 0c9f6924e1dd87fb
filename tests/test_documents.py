"""The README, the manual, the gallery and the docstrings tell the truth."""

import dataclasses
import inspect
import re
import runpy
from pathlib import Path

import nbclient
import nbformat
import pytest
from IPython.core.completer import provisionalcompleter
from IPython.core.interactiveshell import InteractiveShell
from PIL import Image

import glyphplot as gp
from glyphplot.options import Options

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SCRIPTS = sorted(ROOT.glob("gallery/examples/*.py"))
GLYPHS = {
    "stars": gp.Star, "spider": gp.Spider, "segments": gp.Segment,
    "thermometers": gp.Thermometer, "faces": gp.Face, "pies": gp.Pie, "bars": gp.Bar,
    "lines": gp.Line, "points": gp.Point,
}  # fmt: skip


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [*filter(examples, PAGES)], ids=lambda page: page.name)
def test_every_example_runs(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {}
    for example in examples(page):
        exec(example, scope)
    assert scope["gp"] is gp


@pytest.mark.parametrize("page", [*PAGES, ROOT / "gallery/README.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert not [target for target in targets if not (page.parent / target).exists()]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_every_gallery_script_draws(script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(script)
    assert list(tmp_path.iterdir())
    for picture in tmp_path.iterdir():
        with Image.open(picture) as image:
            assert image.convert("L").getextrema()[0] < 100
        assert (ROOT / "gallery/pictures" / picture.name).exists()


def test_the_gallery_index_is_current():
    index = runpy.run_path(ROOT / "gallery/build.py")["index"]()
    assert index == (ROOT / "gallery/README.md").read_text("utf-8")


@pytest.mark.parametrize("name", GLYPHS)
def test_the_signature_and_help_have_every_option_and_an_example_that_runs(name, cars):
    options = [*dataclasses.fields(GLYPHS[name]), *dataclasses.fields(Options)]
    for function in (getattr(gp, name), getattr(cars.glyph, name)):
        parameters = inspect.signature(function).parameters
        listed = {key: each.default for key, each in parameters.items() if key != "data"}
        assert listed == {field.name: field.default for field in options}
    described = function.__doc__.split("Parameters\n----------\n")[1].split("\n\n")[0]
    names = ", ".join(re.findall(r"^(\w[\w, ]*) : ", described, re.M)).split(", ")
    assert names == ["data", *listed]
    assert isinstance(eval(function.__doc__.split(">>> ")[1]), gp.GlyphPlot)


def test_the_api_page_has_every_name_and_every_option_with_its_default():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert not [name for name in gp.__all__ if not re.search(rf"`{name}\b", page)]
    owners = [
        Options,
        *GLYPHS.values(),
        gp.Scale,
        gp.Clusters,
        gp.Outliers,
        gp.Like,
        gp.Bins,
        gp.Summary,
        gp.LDA,
        gp.KNN,
    ]
    defaults = [
        f"`{field.name}={field.default!r}`".replace("'", '"')
        for owner in owners
        for field in dataclasses.fields(owner)
        if field.default is not dataclasses.MISSING
    ]
    assert not [text for text in defaults if text not in page]


def test_tab_completes_options_in_ipython():
    shell = InteractiveShell()
    shell.run_cell("import glyphplot as gp; cars = gp.load_dataset('mtcars')")
    for typed in ("gp.faces(cars, per_p", "cars.glyph.faces(per_p"):
        with provisionalcompleter():
            offered = [each.text for each in shell.Completer.completions(typed, len(typed))]
        assert "per_page=" in offered


WIDGET = "application/vnd.jupyter.widget-view+json"


@pytest.mark.parametrize(("backend", "kind"), [("inline", "image/png"), ("widget", WIDGET)])
def test_a_notebook_shows_each_figure_once(monkeypatch, backend, kind):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    sources = {
        f"%matplotlib {backend}": 0,
        "import glyphplot as gp; cars = gp.load_dataset('mtcars')[:4]": 0,
        "cars.glyph.stars()": 1,
        "plot = cars.glyph.stars()": 1,
        "plot": 1,
    }
    if backend == "inline":
        sources["cars.glyph.stars().interactive()"] = 1
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
    nbclient.NotebookClient(notebook).execute()
    for cell in notebook.cells:
        wanted = "text/html" if "interactive" in cell.source else kind
        shown = [output for output in cell.outputs if "data" in output]
        assert [wanted in output.data for output in shown] == [True] * sources[cell.source]

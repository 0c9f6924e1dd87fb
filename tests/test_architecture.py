"""Imports go one way."""

import ast
import graphlib
import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

import glyphplot as gp

PACKAGE = Path(gp.__file__).parent
# Each layer may import those before it.
LAYERS = [
    "arrays", "arguments", "lengths", "errors", "progress", "mpl_private", "options",
    "datasets", "algorithms", "tables", "scales", "classify", "findings", "rows", "stats",
    "encoding", "drawing", "guides", "arrangements", "layouts", "glyphs", "pipeline", "figure",
    "explore", "result", "api", "public",
]  # fmt: skip
UNKNOWN_TO = {
    "tables": {"matplotlib"},
    "classify": {"matplotlib", "sklearn"},
    "findings": {"matplotlib", "sklearn"},
    "algorithms": {"matplotlib", "pandas"},
    "drawing": {"pandas", "glyphplot.tables", "glyphplot.classify"},
    "arrangements": {"pandas"},
    "layouts": {"matplotlib", "pandas"},
    "stats": {"matplotlib"},
}


def imports():
    found = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        names = found[".".join(parts)] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                source = "." * node.level + (node.module or node.names[0].name)
                names.add(importlib.util.resolve_name(source, ".".join(parts[:-1])))
    return found


def test_no_layer_imports_a_later_one():
    graph = imports()
    graphlib.TopologicalSorter(graph).prepare()
    for module, names in graph.items():
        if (layer := module.split(".")[1]) in LAYERS:
            own = {name.split(".")[1] for name in names if name.startswith("glyphplot.")}
            assert own <= set(LAYERS[: LAYERS.index(layer) + 1]), module


@pytest.mark.parametrize("layer", UNKNOWN_TO)
def test_layers_keep_to_their_libraries(layer):
    names = {n for module, ns in imports().items() if module.split(".")[1] == layer for n in ns}
    assert names
    assert not [name for name in names if name.startswith(tuple(UNKNOWN_TO[layer]))]


def test_a_plain_plot_imports_only_what_it_needs():
    code = "import sys, glyphplot as gp; gp.faces([[1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"pandas", "scipy", "contourpy", "tqdm"}.intersection(loaded) == {"pandas"}

"""Run the benchmarks that are named, or all of them, and print Markdown."""

import platform
import sys
from importlib.metadata import version

from . import corners, everyday, findings, growth, heatmaps, interfaces, maps, peers, summaries

PARTS = {
    "peers": peers,
    "everyday": everyday,
    "interfaces": interfaces,
    "growth": growth,
    "summaries": summaries,
    "heatmaps": heatmaps,
    "findings": findings,
    "maps": maps,
    "corners": corners,
}

libraries = [f"{name} {version(name)}" for name in ("matplotlib", "numpy", "pandas", "pillow")]
print(f"Python {platform.python_version()}, {', '.join(libraries)}")
for name in sys.argv[1:] or PARTS:
    PARTS[name].run()

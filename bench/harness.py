"""Seeded tables, timing, and running a job in a process of its own to learn its peak memory."""

import json
import statistics
import subprocess
import sys
import time

import matplotlib
import numpy as np
import pandas as pd

matplotlib.use("agg")

# 1600 x 1600 pixels at the 200 dpi of GlyphPlot.save.
FIGSIZE = (8, 8)
DPI = 200
# A child's peak memory starts from its parent's, so the parent must be small.
LAUNCHER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def table(rows, columns=10, seed=0):
    values = np.random.default_rng(seed).random((rows, columns))
    return pd.DataFrame(values, columns=[f"v{i}" for i in range(columns)])


def seconds(job, repeats=5, budget=4.0):
    """The median time after one warm-up. A job that outlasts the budget is timed once, cold."""
    import matplotlib.pyplot as plt

    times = []
    while len(times) <= repeats and (sum(times) < budget or not times):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
        plt.close("all")
    return statistics.median(times[1:] or times)


def isolated(*command):
    """The JSON that a command prints last and its peak memory in MB, or None if it is absent."""
    output = subprocess.check_output([sys.executable, "-c", LAUNCHER, *map(str, command)])
    result, peak = map(json.loads, output.splitlines()[-2:])
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return None if result is None else (result, megabytes)


def show(title, header, rows):
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)

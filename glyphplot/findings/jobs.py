"""Which options take what is found, so that one given to another gets a clear error."""

from dataclasses import fields

from ..errors import GlyphError
from ..options import Options
from .clusters import Clustering, Clusters
from .picks import Picker

_JOBS = {
    (Clusters, Clustering): ("by", "group", "color"),
    (Picker,): ("rows", "highlight"),
}


def check_jobs(options: Options) -> None:
    for option in fields(options):
        value = getattr(options, option.name)
        is_pair = isinstance(value, list) and len(value) <= 2
        for each in value if is_pair else [value]:
            _check(option.name, each)


def _check(option: str, value: object) -> None:
    for kinds, jobs in _JOBS.items():
        if isinstance(value, type) and issubclass(value, kinds):
            raise GlyphError(
                f"{option} is given a class. Write gp.{value.__name__}(), to make one."
            )
        if isinstance(value, kinds) and option not in jobs:
            served = f"{', '.join(jobs[:-1])} and {jobs[-1]}"
            raise GlyphError(f"gp.{type(value).__name__} serves as {served}, and not as {option}.")

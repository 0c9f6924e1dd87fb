"""The layouts by name: the one place that reads ``layout``."""

from ..options import LayoutName, Options
from .base import Layout
from .columns import AtColumns
from .discriminant import Discriminant
from .grid import InOrder, Similar
from .map import Map
from .principal import Principal
from .table import InTable

_LAYOUTS: dict[LayoutName, type[Layout]] = {
    "grid": InOrder,
    "similar": Similar,
    "table": InTable,
    "pca": Principal,
    "discriminant": Discriminant,
    "map": Map,
}


def layout_for(options: Options) -> Layout:
    if options.x is not None:
        return AtColumns(options)
    return _LAYOUTS[options.layout or "grid"](options)

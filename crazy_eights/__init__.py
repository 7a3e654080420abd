"""Crazy Eights for reinforcement learning. Its names, which `api.py` lists, are loaded when the first is used."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from crazy_eights import unlinked  # noqa: F401 (first, since it helps to find the other modules)
from crazy_eights.common import forks, imported  # noqa: F401 (they watch what happens from now on)
from crazy_eights.registry import register_environments

if TYPE_CHECKING:
    from crazy_eights.api import *  # noqa: F403

register_environments()


def __getattr__(name: str) -> Any:
    if name.isidentifier() and find_spec(f"{__name__}.{name}"):
        return import_module(f"{__name__}.{name}")
    if name == "__all__" or not name.startswith("_"):
        api = import_module(f"{__name__}.api")
        globals().update({each: getattr(api, each) for each in (*api.__all__, "__all__")})
    if name not in globals():
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return __getattr__("__all__")

"""The environments' entries in Gymnasium's and PettingZoo's registries: an id for each version of the observation.

Each library gets them as soon as it is imported. To import both for that would double the time of `--help`.
"""

import copy
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from typing import Any

LAYOUT_NAMES = ("v0", "v1")  # the numbered ones of `LAYOUTS`, which would load the engine


def register_environments() -> None:
    for library, register in (("gymnasium", _with_gymnasium), ("pettingzoo", _with_pettingzoo)):
        if library in sys.modules:
            register(sys.modules[library])
        else:
            sys.meta_path.insert(0, _AfterImport(library, register))


def _with_pettingzoo(pettingzoo: Any) -> None:
    for name in LAYOUT_NAMES:
        entry_point = "crazy_eights.envs.adapters.aec:CrazyEightsAEC"
        pettingzoo.register("aec", f"CrazyEights-{name}", entry_point, kwargs={"observation": name})


def _with_gymnasium(gymnasium: Any) -> None:
    for name in LAYOUT_NAMES:
        gymnasium.register(
            env_id := f"CrazyEights-{name}",
            entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsEnv",
            vector_entry_point="crazy_eights.agents.tables.gym_env:CrazyEightsVectorEnv",
            kwargs={"observation": name},
            # The environment makes these checks itself, and their wrappers would hide `action_masks`.
            order_enforce=False,
            disable_env_checker=True,
        )
        # No layout replaces another, but Gymnasium would warn that all but the highest version are out of date.
        gymnasium.spec(env_id).version = 0


class _AfterImport:
    """A finder that gives the others' answer for one module, with a loader that then hands the module on."""

    def __init__(self, name: str, then: Callable[[Any], None]) -> None:
        self._name, self._then = name, then

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :] if name == self._name else []
        spec: Any = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and (loader := spec.loader):

            def load(module: Any) -> None:
                spec.loader = module.__loader__ = loader
                loader.exec_module(module)
                self._then(module)

            spec.loader = copy.copy(loader)
            spec.loader.exec_module = load
        return spec

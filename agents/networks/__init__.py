"""Policy files, and a frozen folder for each network.

Stored weights get their meaning from their network's folder, so a released folder never changes what it computes.
New features or a new forward pass are a new folder, and a line in `NETWORKS`. A folder holds:

- `architecture.py`, with a `BaseArchitecture` called `Architecture`: the sizes, and the forward pass in numpy.
- `network.py`, with a `BaseNetwork` called `Network`: the same in torch.
- `forward.mjs` and whatever it imports, if the network is to run in a browser. `make web` builds it.

`own/` is no such folder: it stands for whatever class a user names. Nor is `compiled/`, which runs a network as
machine code if its architecture has a `machine`.
"""

from collections.abc import Mapping
from importlib import import_module

from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.agents.own_settings import class_name
from crazy_eights.common.parsing import match_name

NETWORKS = {
    "cards_v1": "crazy_eights.agents.networks.cards_v1",
    "cards_v2": "crazy_eights.agents.networks.cards_v2",
    "suits_v1": "crazy_eights.agents.networks.suits_v1",
    "suits_v2": "crazy_eights.agents.networks.suits_v2",
    "mlp_v1": "crazy_eights.agents.networks.mlp_v1",
    "history_v1": "crazy_eights.agents.networks.history_v1",
}
# A stored recipe has the full one.
SHORT_NAMES = {"cards": "cards_v1", "suits": "suits_v1", "mlp": "mlp_v1", "history": "history_v1"}
OWN_NETWORK = "own"  # what a policy file calls a user's
DEFAULT_NETWORK = "cards_v1"
FIRST_NETWORK = "suits_v1"  # the network of every file from before they had names


def network_kind(kind: object) -> str:
    """A network's full name, or a user's `file.py:Class`."""
    if isinstance(kind, str) and kind.strip().lower().endswith(".py"):
        raise ValueError(f"name the class as well, as in {kind.strip()}:MyNetwork")
    if own := class_name(kind):
        return own
    name = match_name(kind, [*SHORT_NAMES, *NETWORKS], "network")
    return SHORT_NAMES.get(name, name)


def package_of(kind: object) -> str:
    return NETWORKS.get(network_kind(kind), f"{__name__}.own")


def architecture_class(kind: object) -> type[BaseArchitecture]:
    return import_module(f"{package_of(kind)}.architecture").Architecture


def read_architecture(settings: object) -> BaseArchitecture:
    """A network's `kind` and its sizes, such as `{"kind": "suits", "width": 96}`."""
    if isinstance(settings, BaseArchitecture):
        return settings
    if not isinstance(settings, Mapping):
        return architecture_class(DEFAULT_NETWORK).model_validate(settings)
    kind = network_kind(settings.get("kind", DEFAULT_NETWORK))
    return architecture_class(kind).model_validate({**settings, "kind": kind})

"""Policy files, and a frozen folder for each network.

Stored weights get their meaning from their network's folder, so a released folder never changes what it computes.
New features or a new forward pass are a new folder, and a line in `NETWORKS`. A folder holds:

- `architecture.py`, with a `BaseArchitecture` called `Architecture`: the sizes, and the forward pass in numpy.
- `network.py`, with a `BaseNetwork` called `Network`: the same in torch.
- `forward.mjs` and whatever it imports, if the network is to run in a browser.
"""

from collections.abc import Mapping
from importlib import import_module

from crazy_eights.agents.networks.base import BaseArchitecture
from crazy_eights.common.spelling import match_name

NETWORKS = {
    "suits_v1": "crazy_eights.agents.networks.suits_v1",
}
DEFAULT_NETWORK = "suits_v1"
FIRST_NETWORK = "suits_v1"  # the network of every file from before they had names


def architecture_class(kind: object) -> type[BaseArchitecture]:
    return import_module(f"{NETWORKS[match_name(kind, NETWORKS, 'network')]}.architecture").Architecture


def read_architecture(settings: object) -> BaseArchitecture:
    """A network's `kind` and its sizes, such as `{"kind": "suits_v1", "width": 96}`."""
    if isinstance(settings, BaseArchitecture):
        return settings
    kind = settings.get("kind", DEFAULT_NETWORK) if isinstance(settings, Mapping) else DEFAULT_NETWORK
    return architecture_class(kind).model_validate(settings)

"""The network's size, and what it adds to the first version."""

from types import ModuleType
from typing import Literal

from crazy_eights.agents.networks.compiled.machine import Machine
from crazy_eights.agents.networks.suits_v1 import architecture as first
from crazy_eights.agents.networks.suits_v1.features import Features
from crazy_eights.agents.networks.suits_v1.forward import scoring
from crazy_eights.agents.networks.suits_v1.reading import Array
from crazy_eights.agents.networks.suits_v2.compiled_features import run_batch
from crazy_eights.agents.networks.suits_v2.features import FEATURE_COUNTS, features_of
from crazy_eights.agents.networks.wiring import Outputs, Parts

VALUE_WIDTH = 32


class Architecture(first.SuitsArchitecture):
    feature_counts = FEATURE_COUNTS

    kind: Literal["suits_v2"] = "suits_v2"

    def layers(self) -> dict[str, tuple[int, int]]:
        given = self.width + self.feature_counts[0]
        return super().layers() | {"value_out": (VALUE_WIDTH, 1), "value_hidden": (given, VALUE_WIDTH)}

    def features(self, xp: ModuleType, observations: Array, masks: Array) -> Features:
        return features_of(xp, observations, masks)

    def wiring(self, net: Parts) -> Outputs:
        table, *scores = scoring(net, self.depth)
        return Outputs._make([*scores, net.linear("value_out", net.layer("value_hidden", table, net.table))])

    def machine(self) -> Machine | None:
        return self.compiled(run_batch) if type(self) is Architecture else None

    def javascript(self) -> dict[str, str]:
        return first.Architecture().javascript() | super().javascript()

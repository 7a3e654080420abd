"""Plays with a torch network as it is now, while it is being trained."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from crazy_eights.agents.asking import Context, Extra, LatestViews, Needs, act_on_view
from crazy_eights.agents.networks.compiled.player import Packer, Player, plays_in_the_engine
from crazy_eights.agents.networks.module import AnyFeatures, BaseNetwork, Outputs
from crazy_eights.agents.play_style import PlayStyle
from crazy_eights.agents.states import States
from crazy_eights.envs.views.view import View


def sample_actions(scores: Tensor, generator: torch.Generator | None = None) -> Tensor:
    """Draw from the softmax of each row, by the Gumbel trick: several times faster than `multinomial`."""
    noise = torch.rand(scores.shape, generator=generator, device=scores.device).clamp_(min=1e-20)
    return (scores - noise.log_().neg_().log_()).argmax(1)


def next_step(
    network: BaseNetwork,
    features: AnyFeatures,
    states: States,
    context: Context,
    precision: torch.dtype = torch.float32,
) -> tuple[AnyFeatures, Outputs]:
    """Of a recurrent network, whose `states` move on. The features come back with the states that they met."""
    features = features._replace(state=torch.as_tensor(states.of(context), device=network.device))
    outputs = network.outputs(features, precision)
    assert outputs.states is not None
    states.keep(context, outputs.states.cpu().numpy())
    return features, outputs


@plays_in_the_engine
class NetworkAgent:
    """Plays with a live network, on its device, and always at the top level."""

    def __init__(self, network: BaseNetwork, style: PlayStyle, name: str = "network") -> None:
        self.network, self.style, self.name = network, style, name
        self.history_length, self.observation = network.history_length, network.layout.name
        self._generator: torch.Generator | None = None
        self._packer, self._states, self._latest = Packer(), States(network.state_size), LatestViews()
        self.needs = Needs(self.history_length, context=True, moves=True) if network.state_size else None

    def seed(self, seed: int) -> None:
        self._generator = torch.Generator(self.network.device).manual_seed(seed)

    def act_batch(
        self, observations: Any, masks: np.ndarray, history: Extra = None, moves: Extra = None, **recurrent: Context
    ) -> np.ndarray:
        scores = self._scores(observations, masks, history, moves, **recurrent)
        return (sample_actions(scores, self._generator) if self.style.sample else scores.argmax(1)).cpu().numpy()

    def probabilities_batch(
        self, observations: Any, masks: np.ndarray, history: Extra = None, moves: Extra = None, **recurrent: Context
    ) -> np.ndarray:
        """The softmax that it draws from if it samples."""
        return self._scores(observations, masks, history, moves, **recurrent).cpu().double().softmax(1).numpy()

    def engine_player(self) -> Player | None:
        if not (machine := self.network.machine()):
            return None
        weights = [each.detach().numpy() for each in self.network.machine_weights()]
        return self._packer.player(machine, weights, self.style.flags)

    def act(self, view: View) -> int:
        return act_on_view(self, view, self._latest)

    @torch.no_grad()
    def _scores(
        self, observations: Any, masks: np.ndarray, history: Extra, moves: Extra, context: Any = None
    ) -> Tensor:
        seen = self.style.apply(self.network.layout.rows_of(observations), masks, moves)
        inputs = self.network.inputs(*seen, history)
        if not self.network.state_size:
            return self.network.assess(*inputs)[0]
        return next_step(self.network, self.network.features(*inputs), self._states, context)[1].scores

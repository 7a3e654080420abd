"""Plays a Stable-Baselines3 model by its own scores, among the legal actions, whether or not it knows of masks.

SB3 saves no environment with a model, so how it was trained is read from its latest observations.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.save_util import load_from_zip_file

from crazy_eights.agents.networks.policy import ScoringAgent
from crazy_eights.agents.user_code import explained
from crazy_eights.envs.actions import ACTIONS, ILLEGAL
from crazy_eights.envs.adapters.spaces import rules_of
from crazy_eights.envs.layout import LAYOUTS, Layout, memory, v0, v1, v1_channels
from crazy_eights.envs.layout.base import named_arrays
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS
from crazy_eights.envs.rules.variation import variation_of

OTHER_INPUTS = ("action_mask", "history")


class SB3Agent(ScoringAgent):
    """`model` is an algorithm, such as a `MaskablePPO`, a `PPO` or a `DQN`, or its policy."""

    def __init__(self, model: Any, seed: int | None = None, sample: bool = False, name: str | None = None) -> None:
        self._policy, name = getattr(model, "policy", model), name or type(model).__name__
        self._normalizer = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
        parts = named_arrays(self._policy.observation_space)
        layout = next((each for each in LAYOUTS.values() if _shapes(each.present(each.high)) == _shapes(parts)), None)
        if not layout or self._policy.action_space != spaces.Discrete(ACTIONS):
            raise ValueError(f"{name} was not made for this game's observations and {ACTIONS} actions")
        if hasattr(self._policy, "lstm_actor"):
            raise ValueError(f"{name} is recurrent; wrap it in an agent whose act_batch takes a context")
        super().__init__([], parts["history"].shape[0] if "history" in parts else 0, seed, sample, name, layout)
        self._read_training(vars(model))

    @classmethod
    def load(cls, path: Path, seed: int | None = None, sample: bool = False) -> "SB3Agent":
        """This unpickles, and so runs whatever code the file holds."""
        if not path.is_file():
            raise ValueError(f"there is no file {path}")
        with explained(f"{path} could not be loaded as an SB3 model"), torch.random.fork_rng(devices=[]):
            data, parameters, _ = load_from_zip_file(path, device="cpu")
            assert data, "it holds no model"
            settings = data["observation_space"], data["action_space"], lambda _: 0.0
            policy = data["policy_class"](*settings, **data["policy_kwargs"])
            policy.load_state_dict(parameters["policy"])
        agent = cls(policy, seed, sample, f"sb3:{path}")
        agent._read_training(data)
        return agent

    def _read_training(self, attributes: dict[str, Any]) -> None:
        """From an algorithm's attributes, live or as they were saved."""
        _require_raw_observations(self.name, self.layout, attributes, self._normalizer is not None)
        rules, latest = rules_of(self._policy.observation_space), _latest_observations(attributes)
        # A wrapper can drop the space's rules, and a model keeps its first space when it goes on to learn elsewhere.
        is_shown = latest is not None and self.layout is not memory.LAYOUT  # which shows hardly any rules
        self.trained_on = _rules_shown(self.layout, _rows(self.layout, latest), rules) if is_shown else rules

    @torch.no_grad()
    def _assess(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        policy, seen = self._policy, self.layout.present(inputs[0])
        if isinstance(policy.observation_space, spaces.Dict):
            given = named_arrays(seen) | dict(zip(OTHER_INPUTS, inputs[1:], strict=False))
            seen = {name: given[name].astype(part.dtype) for name, part in policy.observation_space.items()}
        policy.set_training_mode(False)
        tensors = policy.obs_to_tensor(self._normalizer.normalize_obs(seen) if self._normalizer else seen)[0]
        if hasattr(policy, "get_distribution"):
            scores, values = policy.get_distribution(tensors).distribution.logits, policy.predict_values(tensors)[:, 0]
            return np.where(inputs[1], scores.cpu().numpy(), ILLEGAL), values.cpu().numpy()
        scores = policy.q_net(tensors) if hasattr(policy, "q_net") else policy.quantile_net(tensors).mean(1)
        legal = np.where(inputs[1], scores.cpu().numpy(), ILLEGAL)
        return legal, legal.max(1)

    def __getstate__(self) -> dict[str, Any]:
        """Once it has learnt, a policy keeps its last distribution, whose gradients cannot be copied."""
        if hasattr(self._policy, "action_dist"):
            self._policy.action_dist.distribution = None
        return vars(self)


def _shapes(observation: Any) -> dict[str, Any]:
    return {name: part.shape for name, part in named_arrays(observation).items() if name not in OTHER_INPUTS}


def _require_raw_observations(name: str, layout: Layout, attributes: dict[str, Any], has_normalizer: bool) -> None:
    """SB3 saves no wrappers with a model. It does save its latest observations, as they were before `VecNormalize`
    and after it, and these show whether anything changed them.
    """
    before, after = attributes.get("_last_original_obs"), attributes.get("_last_obs")
    is_off_policy = "buffer_size" in attributes  # those keep `before` without a `VecNormalize` too
    was_normalized = before is not None and (not is_off_policy if after is None else not _is_raw(layout, after))
    if not _is_raw(layout, _latest_observations(attributes)):
        raise ValueError(
            f"{name} was trained on observations that a wrapper had changed; "
            "wrap it in an agent whose act_batch makes the same change"
        )
    if was_normalized and not has_normalizer:
        raise ValueError(
            f"{name} was trained under VecNormalize, whose statistics are not saved with a model; "
            'give the model itself, as from MaskablePPO.load("model.zip", VecNormalize.load("statistics.pkl", env))'
        )


def _latest_observations(attributes: dict[str, Any]) -> Any:
    """As they were before any `VecNormalize`."""
    before = attributes.get("_last_original_obs")
    return attributes.get("_last_obs") if before is None else before


def _rows(layout: Layout, observations: Any) -> np.ndarray:
    return layout.rows_of(named_arrays(observations).get("observation", observations))


def _is_raw(layout: Layout, observations: Any) -> bool:
    """Whether the game could have given them. Changed ones can still be whole numbers, once cast to its bytes."""
    if observations is None:  # the model has seen nothing
        return True
    parts = layout.unpack(rows := _rows(layout, observations))
    if layout is v0.LAYOUT:
        fit = (
            (rows % 1 == 0).all(1) & (parts["hand"].sum(1) == parts["hand_sizes"][:, 0]) & (parts["players"][:, 0] > 1)
        )
    elif layout is memory.LAYOUT:
        fit = (rows % 1 == 0).all(1) & (parts["hand"].sum(1) == parts["sizes"][:, 1]) & (parts["top"].sum(1) == 1)
    else:
        size = v1_channels.SEATS["cards"].scaled(_channel(parts, "cards", "held").sum(1))
        fit = (_channel(parts, "cards", "top").sum(1) == 1) & np.isclose(size, _channel(parts, "seats", "cards")[:, 0])
    return bool(((rows >= 0) & (rows <= layout.high)).all() and fit.all())


def _channel(parts: Mapping[str, np.ndarray], part: str, name: str) -> np.ndarray:
    return parts[part][..., v1.CHANNELS[part][name]]


def _rules_shown(layout: Layout, rows: np.ndarray, claimed: list[Rules]) -> list[Rules]:
    """The `claimed` rules if they account for every row. Otherwise presets that do, or else none."""

    def key_of(rules: Rules) -> tuple[float, ...] | None:
        return _rule_numbers(layout, variation_of(rules)[0][layout.template]) if layout.shows(rules) else None

    shown = {_rule_numbers(layout, row): row for row in rows}
    if shown.keys() <= set(map(key_of, claimed)):
        return claimed
    found = [
        next((each for each in _presets_for(layout, row) if key_of(each) == key), None) for key, row in shown.items()
    ]
    return [each for each in found if each] if all(found) else []


def _rule_numbers(layout: Layout, row: np.ndarray) -> tuple[float, ...]:
    """Those that state the rules, and so stay the same through a game."""
    parts = layout.unpack(row)
    if layout is v0.LAYOUT:
        return tuple(np.concatenate([parts[name] for name in v0.RULES]))
    channels = {"cards": v1_channels.CARD_RULES, "suits": ["in_deck"], "table": v1_channels.TABLE_RULES}
    return tuple(np.hstack([_channel(parts, part, name) for part, names in channels.items() for name in names]))


def _presets_for(layout: Layout, row: np.ndarray) -> Iterator[Rules]:
    parts = layout.unpack(row)
    if layout is v0.LAYOUT:
        players, target = parts["players"][0], 10 * int(parts["target"][0])
    else:
        players, scaled = _channel(parts, "seats", "present").sum(), _channel(parts, "table", "target").item()
        target = scaled and round(100 * (2 - scaled) / scaled)
    for name in [*PRESETS, *map("+".join, permutations(PRESETS, 2))]:
        with suppress(ValueError):  # too few cards for the table
            yield Rules.load(name, players=int(players), target=target or None)

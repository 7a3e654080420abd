"""Plays a Stable-Baselines3 model by its own scores, among the legal actions, whether or not it knows of masks.

SB3 saves no environment with a model, so how it was trained is read from its latest observations, of version 0.
"""

from collections.abc import Iterator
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
from crazy_eights.envs.game import Game
from crazy_eights.envs.layout.v0 import LAYOUT, RULES, SLICES, unpack
from crazy_eights.envs.rules import Rules
from crazy_eights.envs.rules.presets import PRESETS

INPUTS = ("observation", "action_mask", "history")
RULE_BYTES = np.r_[tuple(SLICES[name] for name in RULES)]


class SB3Agent(ScoringAgent):
    """`model` is an algorithm, such as a `MaskablePPO`, a `PPO` or a `DQN`, or its policy."""

    def __init__(self, model: Any, seed: int | None = None, sample: bool = False, name: str | None = None) -> None:
        self._policy, name = getattr(model, "policy", model), name or type(model).__name__
        self._normalizer = model.get_vec_normalize_env() if hasattr(model, "get_vec_normalize_env") else None
        space = self._policy.observation_space
        parts: dict[str, Any] = space.spaces if isinstance(space, spaces.Dict) else {"observation": space}
        reads_ours = {"observation"} <= parts.keys() <= set(INPUTS) and parts["observation"].shape == (LAYOUT.size,)
        if not reads_ours or self._policy.action_space != spaces.Discrete(ACTIONS):
            raise ValueError(f"{name} was not made for this game's {LAYOUT.size} bytes and {ACTIONS} actions")
        if hasattr(self._policy, "lstm_actor"):
            raise ValueError(f"{name} is recurrent; wrap it in an agent whose act_batch takes a context")
        super().__init__([], parts["history"].shape[0] if "history" in parts else 0, seed, sample, name)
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
        _require_raw_observations(self.name, attributes, self._normalizer is not None)
        rules, latest = rules_of(self._policy.observation_space), _latest_observations(attributes)
        # A wrapper can drop the space's rules, and a model keeps its first space when it goes on to learn elsewhere.
        self.trained_on = rules if latest is None else _rules_shown(_rows(latest), rules)

    @torch.no_grad()
    def _assess(self, *inputs: np.ndarray) -> tuple[np.ndarray, ...]:
        policy, seen = self._policy, inputs[0]
        if isinstance(policy.observation_space, spaces.Dict):
            given = dict(zip(INPUTS, inputs, strict=False))
            seen = {name: given[name].astype(part.dtype) for name, part in policy.observation_space.items()}  # type: ignore[assignment]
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


def _require_raw_observations(name: str, attributes: dict[str, Any], has_normalizer: bool) -> None:
    """SB3 saves no wrappers with a model. It does save its latest observations, as they were before `VecNormalize`
    and after it, and these show whether anything changed them.
    """
    before, after = attributes.get("_last_original_obs"), attributes.get("_last_obs")
    is_off_policy = "buffer_size" in attributes  # those keep `before` without a `VecNormalize` too
    was_normalized = before is not None and (not is_off_policy if after is None else not _is_raw(after))
    if not _is_raw(_latest_observations(attributes)):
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


def _rows(observations: Any) -> np.ndarray:
    return observations["observation"] if isinstance(observations, dict) else observations


def _is_raw(observations: Any) -> bool:
    """Whether the game could have given them. Changed ones can still be whole numbers, once cast to its bytes."""
    if observations is None:  # the model has seen nothing
        return True
    rows = _rows(observations)
    parts = unpack(rows)
    in_range = (rows >= 0) & (rows <= LAYOUT.high) & (rows % 1 == 0)
    fit = (parts["hand"].sum(1) == parts["hand_sizes"][:, 0]) & (parts["players"][:, 0] >= 2)
    return bool(in_range.all() and fit.all())


def _rules_shown(observations: np.ndarray, claimed: list[Rules]) -> list[Rules]:
    """The `claimed` rules if they account for every row. Otherwise presets that do, or else none."""
    shown = {tuple(row[RULE_BYTES]): row for row in observations}
    if shown.keys() <= set(map(_bytes_of, claimed)):
        return claimed
    found = [next((each for each in _presets_for(row) if _bytes_of(each) == key), None) for key, row in shown.items()]
    return [each for each in found if each] if all(found) else []


def _bytes_of(rules: Rules) -> tuple[int, ...]:
    return tuple(Game(rules, 0).observe()[0][RULE_BYTES])


def _presets_for(observation: np.ndarray) -> Iterator[Rules]:
    parts = unpack(observation)
    table = {"players": int(parts["players"][0]), "target": 10 * int(parts["target"][0]) or None}
    for name in [*PRESETS, *map("+".join, permutations(PRESETS, 2))]:
        with suppress(ValueError):  # too few cards for the table
            yield Rules.load(name, **table)

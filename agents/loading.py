"""From what a user types to an agent."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import Field, create_model

from crazy_eights.agents.bots.builtin import CompiledAgent
from crazy_eights.agents.bots.choice import GREEDY, RANDOM, UNIFORM
from crazy_eights.agents.bots.lapses import Lapses, with_lapses
from crazy_eights.agents.bots.tips import DEFAULT_TIPS, TIPS, switches_of
from crazy_eights.agents.mixture import Mixture
from crazy_eights.agents.models.onnx_agent import OnnxAgent
from crazy_eights.agents.networks.policy import PolicyAgent
from crazy_eights.agents.own_settings import CLASS_NAME
from crazy_eights.agents.play_style import Briskness
from crazy_eights.agents.protocol import Agent, is_agent, name_of
from crazy_eights.agents.search.agent import GuidedSearchAgent, SearchAgent, SearchOptions
from crazy_eights.agents.search.master import MasterAgent
from crazy_eights.agents.solution import is_solution, load_solution
from crazy_eights.agents.spec import MIXTURE, is_on_disk, read_spec, write_spec
from crazy_eights.agents.user_code import load_class
from crazy_eights.agents.user_code.snapshot import CodeSnapshot
from crazy_eights.common.limits import MAX_NAME_LENGTH
from crazy_eights.common.parsing import did_you_mean, match_keys, normalise, prefixed, quote
from crazy_eights.envs.cards import MAX_CARDS
from crazy_eights.envs.record import BotLevel

AgentLike = Agent | str | os.PathLike[str] | CodeSnapshot

HARD_POLICY = Path(__file__).parent / "policies" / "hard.safetensors"
FIRST_HARD_POLICY = HARD_POLICY.with_stem("hard_v1")


class PolicyOptions(Lapses):
    sample: bool = False
    brisk: Briskness | None = None  # none leaves it to the policy
    level: BotLevel = "hard"


class HoarderOptions(Lapses):
    cards: int = Field(default=MAX_CARDS, ge=1, le=MAX_CARDS)


class StallerOptions(Lapses):
    actions: int = Field(default=300, ge=1, le=100_000)


_SWITCHES: dict[str, Any] = {tip: (bool, tip in DEFAULT_TIPS) for tip in TIPS}
ExpertOptions = create_model("ExpertOptions", __base__=Lapses, **_SWITCHES)


def _expert(seed: int | None, **tips: bool) -> Agent:
    return CompiledAgent("expert", "expert", seed, switches_of(tip for tip, is_on in tips.items() if is_on))


def _hoarder(seed: int | None, cards: int) -> Agent:
    return CompiledAgent("hoarder", "hoarder", seed, cards)


def _staller(seed: int | None, actions: int) -> Agent:
    return CompiledAgent("staller", "staller", seed, actions)


def _policy(path: Path, seed: int | None, sample: bool = False, **style: Any) -> Agent:
    if is_solution(path):
        if PolicyOptions(**style) != PolicyOptions():
            raise ValueError(f"{path} is a solution, which takes neither brisk nor level")
        return load_solution(path, seed)
    load = OnnxAgent if path.suffix.lower() == ".onnx" and path.is_file() else PolicyAgent.load
    return load(path, seed, sample).styled(**style)


def sb3_path(text: str) -> Path | None:
    """The file in `sb3:model.zip`, whose suffix may be left out as in SB3. `sb3:Mine` may also be a module's class."""
    prefix, _, rest = (part.strip() for part in text.partition(":"))
    if prefix.lower() != "sb3" or not rest:
        return None
    if is_on_disk(f"{rest}.zip"):
        return Path(f"{rest}.zip").expanduser()
    return None if rest.isidentifier() else Path(rest).expanduser()


def names_code(text: str) -> bool:
    """Whether an agent that loads is `module:Class` or `file.py:Class`, rather than a built-in one or a policy."""
    target = read_spec(text.strip())[0]
    return ":" in target and not sb3_path(target) and not is_on_disk(target)


def _sb3(source: Any, seed: int | None, sample: bool, **style: Any) -> Agent:
    from crazy_eights.agents.models.sb3_agent import SB3Agent  # it loads torch

    return (SB3Agent.load if isinstance(source, Path) else SB3Agent)(source, seed, sample).styled(**style)


def _is_sb3_model(thing: object) -> bool:
    return any(
        kind.__module__.startswith("stable_baselines3.") and "predict" in vars(kind) for kind in type(thing).__mro__
    )


def _shipped(name: str, seed: int | None, **style: Any) -> Agent:
    if not (path := FIRST_HARD_POLICY if name == "hard_v1" else HARD_POLICY).is_file():
        raise ValueError(f"this installation lacks the policy that {name} plays, {path}")
    return _named(_policy(path, seed, **style), name)


def _search(seed: int | None, playouts: int | None, policy: AgentLike | None) -> Agent:
    if policy is None:
        return SearchAgent(playouts, seed)
    return GuidedSearchAgent(load_agent(policy, seed), playouts, seed)


def _master(seed: int | None, playouts: int | None, policy: AgentLike | None) -> Agent:
    return MasterAgent(load_agent("hard" if policy is None else policy, seed), playouts, seed)


# Each name's maker, and the options that it takes
NAMED: dict[str, tuple[Callable[..., Agent], type[Lapses]]] = {
    "uniform": (partial(CompiledAgent, "uniform", UNIFORM), Lapses),
    "random": (partial(CompiledAgent, "random", RANDOM), Lapses),
    "greedy": (partial(CompiledAgent, "greedy", GREEDY), Lapses),
    "counter": (partial(CompiledAgent, "counter", "counter"), Lapses),
    "expert": (_expert, ExpertOptions),
    "hoarder": (_hoarder, HoarderOptions),
    "staller": (_staller, StallerOptions),
    "search": (_search, SearchOptions),
    "easy": (partial(_shipped, "easy", level="easy"), Lapses),
    "medium": (partial(_shipped, "medium", level="medium"), Lapses),
    "hard": (partial(_shipped, "hard"), PolicyOptions),
    "master": (_master, SearchOptions),
    "hard_v1": (partial(_shipped, "hard_v1"), PolicyOptions),
}


def built_in_name(text: str) -> str | None:
    """The built-in agent that `text` names, in any spelling."""
    if not re.fullmatch(r"[a-z]+([ _-]?v1)?", text, re.IGNORECASE):
        return None
    return next((name for name in NAMED if normalise(name) == normalise(text)), None)


def load_agent(source: AgentLike, seed: int | None = None, *, sample: bool = False, **options: Any) -> Agent:
    """Make an agent from a name, a path or a model. That is a built-in name, a run folder, a policy, solution or ONNX
    file, `sb3:model.zip`, `module:Class`, `file.py:Class`, `mixture(a=3, b=1)`, an SB3 model, or an agent.

    Options are keywords or follow in brackets: `load_agent("search(playouts=2000)", forget_call=0.1)`.
    A trained policy plays its likeliest move unless `sample` is set.
    """
    if isinstance(source, CodeSnapshot):
        with source.opened() as typed:
            return load_agent(typed, seed, sample=sample, **options)
    if isinstance(source, Mixture) and options:  # each member has the lapses, and so still plays in its own way
        return mixture(source.members, source.weights, seed, **options)
    if is_agent(source):
        return with_lapses(source, Lapses.parse(options), seed)
    if isinstance(source, Mapping):
        return mixture(source, None, seed, sample=sample, **options)
    if _is_sb3_model(source):
        return _made(type(source).__name__, partial(_sb3, source), PolicyOptions, options, seed, sample)
    if not isinstance(source, str | os.PathLike):
        raise ValueError(f"{quote(source)} is not an agent: give a name, a path, or an object with act or act_batch")

    text = os.fspath(source).strip()
    if not 0 < len(text) <= MAX_NAME_LENGTH:
        raise ValueError(f"an agent's name has 1 to {MAX_NAME_LENGTH:,} characters; choose from {', '.join(NAMED)}")
    if isinstance(source, str):
        text, written = read_spec(text)
        if text == MIXTURE and written:
            return mixture(written, None, seed, sample=sample, **options)
        if text.lower() == MIXTURE and not is_on_disk(text):
            raise ValueError("a mixture needs agents in its brackets, as in mixture(hard=3, greedy=1)")
        options = written | options
        if name := built_in_name(text):
            return _made(name, *NAMED[name], options, seed, sample)
    if is_on_disk(text) and not text.lower().endswith(".py"):
        return _made(text, partial(_policy, Path(text).expanduser()), PolicyOptions, options, seed, sample)
    if model := sb3_path(text):
        return _made(text, partial(_sb3, model), PolicyOptions, options, seed, sample)
    if text.lower().endswith(".py"):
        raise ValueError(f"name the class as well, as in {text}:MyAgent")
    if match := CLASS_NAME.fullmatch(text):
        shared = {key for key in options if normalise(key) in map(normalise, Lapses.option_names())}
        with prefixed(f"{text}: "):
            lapses = Lapses.parse({key: options[key] for key in shared})
        agent = load_class(match[1], match[2], {key: options[key] for key in options if key not in shared}, seed)
        return _named(with_lapses(agent, lapses, seed), write_spec(name_of(agent), options))
    raise ValueError(f"no agent or file is called {quote(text)}; {did_you_mean(text, NAMED)}")


def mixture(
    agents: Sequence[AgentLike] | Mapping[Any, float],
    weights: Iterable[float] | None = None,
    seed: int | None = None,
    **options: Any,
) -> Agent:
    """An agent that draws one of these for each game, by their weights. The `options` apply to each of them."""
    if isinstance(agents, str):
        agents = read_spec(f"{MIXTURE}({agents})")[1]
    if isinstance(agents, Mapping):
        if weights is not None:
            raise ValueError("these agents have their weights already, so leave `weights` out")
        weights = agents.values()
    members = [load_agent(agent, seed, **options) for agent in agents]
    return Mixture(members, [1] * len(members) if weights is None else [*weights], seed)


def _made(
    label: str, maker: Callable[..., Agent], kind: type[Lapses], options: dict[str, Any], seed: int | None, sample: bool
) -> Agent:
    with prefixed(f"{label}: "):
        settings = dict(kind.parse(options))
    changed = {key: settings[key] for key in match_keys(options, settings)}
    if "sample" in settings:
        settings["sample"] = changed.get("sample", sample)
    lapses = Lapses(**{key: settings.pop(key) for key in Lapses.option_names()})
    if settings.get("level") == "master":
        policy = maker(seed=seed, **settings | {"level": "hard"})
        agent = _named(MasterAgent(policy, seed=seed), name_of(policy))
    else:
        agent = maker(seed=seed, **settings)
    if isinstance(agent, CompiledAgent):
        agent.forget_call, agent.miss_catch = lapses.forget_call, lapses.miss_catch
    else:
        agent = with_lapses(agent, lapses, seed)
    return _named(agent, write_spec(name_of(agent), changed))


def _named(agent: Any, name: str) -> Agent:
    with suppress(AttributeError):  # a frozen class keeps its own name
        agent.name = name
    return agent

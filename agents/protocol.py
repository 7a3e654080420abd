"""What an agent is."""

from typing import Protocol, SupportsIndex, runtime_checkable

from crazy_eights.envs.views.view import View


@runtime_checkable
class Agent(Protocol):
    """Anything with `act`, `act_batch` or both. These are used wherever they exist:

    - `act_batch(observations, masks)`: an action for each row. It is also given `history`, `moves` or `context` if
      it has parameters of those names.
    - `probabilities(view)`: the chance of each move, for exact figures about an agent that mixes its moves.
    - `seed(seed)`: restart the agent's randomness.
    - `check_rules(rules)`: called before it is seated; it may warn or raise.
    - `trained_on`: a list of the `Rules` that it is for, which are played where none are given.
    - `name`: what reports call it.
    - `bot`: a `BOT` record. A compiled kind plays inside the engine; its lapses apply to any kind.
    """

    def act(self, view: View) -> SupportsIndex | str:
        """A legal action, by number or by name."""


def name_of(agent: object) -> str:
    name = getattr(agent, "name", None)
    return name if isinstance(name, str) else type(agent).__name__


def has_method(owner: object, name: str) -> bool:
    return callable(getattr(owner, name, None))


def require_view(view: object) -> None:
    if not isinstance(view, View):
        sources = "game.view(), position(...) or View.from_json"
        raise ValueError(f"this takes a View, from {sources}, not a {type(view).__name__}")


def require_turn(view: View) -> None:
    require_view(view)
    if not view.legal_actions():
        reason = "the game is over" if view.decision == "over" else f"seat {view.player} is to act"
        raise ValueError(f"seat {view.seat} has no move to make: {reason}")

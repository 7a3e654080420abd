"""Seats a language model, or any other function from prompts to replies."""

import copy
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np

from crazy_eights.agents.protocol import Fallback, require_turn
from crazy_eights.agents.text.replies import move_in
from crazy_eights.common.parsing import quote
from crazy_eights.common.seeds import checked_seed
from crazy_eights.envs.actions import Action
from crazy_eights.envs.rules.card_names import CardNames
from crazy_eights.envs.views.prompt import question_of
from crazy_eights.envs.views.view import View


class TextAgent:
    """An agent from a function that takes a list of prompts, and returns a reply to each.

    If a reply has no legal move, it asks again once, and then plays a random legal move, which results count as a
    failure. `legal` and `disguise` are as in `View.prompt`.
    """

    def __init__(
        self,
        function: Callable[[list[str]], Sequence[str | None]],
        *,
        legal: bool = True,
        disguise: bool | int = False,
        name: str | None = None,
        seed: int | None = None,
    ) -> None:
        if not callable(function):
            raise ValueError(f"a TextAgent takes a function from a list of prompts to replies, not {quote(function)}")
        CardNames.of("", disguise)  # which refuses a wrong one
        self.function, self.legal, self.disguise = function, legal, disguise
        self.name = name or getattr(function, "__name__", type(function).__name__).strip("<>")
        self.seed(seed)

    def seed(self, seed: int | None) -> None:
        self._generator = np.random.default_rng(checked_seed(seed))

    def act(self, view: View) -> int:
        return self.act_views([view])[0]

    def act_views(self, views: Sequence[View]) -> list[int]:
        for view in views:
            require_turn(view)
        moves = {place: legal[0] for place, view in enumerate(views) if len(legal := view.legal_actions()) == 1}
        prompts = {at: view.prompt(self.legal, self.disguise) for at, view in enumerate(views) if at not in moves}
        for _ in range(2):
            asked, prompts = prompts, {}
            for place, reply in zip(asked, self._replies([*asked.values()]), strict=True):
                view = views[place]
                names = CardNames.of(view.rules.deck, self.disguise)
                if (move := move_in(reply, view, names)) in view.legal_actions():
                    moves[place] = Action(move)
                else:
                    cause = (
                        "did not state one move" if move is None else f"was {names.action(move)}, which is not legal"
                    )
                    again = f'{question_of(view, self.legal, names)} Write "Answer:" before it.'
                    prompts[place] = f"{asked[place]}\n\nYour last reply {cause}. {again}"
        chosen = {place: Fallback(self._generator.choice(views[place].legal_actions())) for place in prompts} | moves
        return [chosen[place] for place in range(len(views))]

    def _replies(self, prompts: list[str]) -> list[Any]:
        given = self.function(prompts) if prompts else []
        replies = [given] if isinstance(given, str) or not hasattr(given, "__iter__") else list(given)
        if len(replies) != len(prompts):
            raise ValueError(f"its function must return a reply for each of {len(prompts)} prompts, not {quote(given)}")
        return replies

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Evaluations copy their agents, but a model is too large for that."""
        other = copy.copy(self)
        other._generator = copy.deepcopy(self._generator)
        return other

    def __repr__(self) -> str:
        return f"<agent {self.name}>"

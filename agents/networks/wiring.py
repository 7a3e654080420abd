"""The parts from which a network of tables, suits and cards is wired, so that it is written only once.

`suits_v1/architecture.py` makes them of numpy or torch, and `compiled/program.py` of machine code.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

Rows: TypeAlias = Any  # a row of numbers for each decision, for each suit of each, or for each playable card


class Parts(Protocol):
    # The features
    table: Rows
    suits: Rows
    cards: Rows

    def linear(self, name: str, *inputs: Rows) -> Rows:
        """The weights of that name on the inputs side by side."""

    def layer(self, name: str, *inputs: Rows, told: Rows | None = None) -> Rows:
        """`linear` and then a ReLU. What the table has `told` is added to each suit in between."""

    def add(self, first: Rows, second: Rows) -> Rows: ...

    def mean(self, suits: Rows) -> Rows:
        """A row for each decision."""

    def home(self, suits: Rows, table: Rows) -> Rows:
        """For each card, the row of its suit, or the table's if it is wild."""

    def bridges(self, said: Rows) -> Sequence[Rows]:
        """For each card, what the suits have said after their first number, summed by who has its rank in them."""

    def along_edges(self, sent: Rows) -> Sequence[Rows]:
        """For each kind of edge and each suit, what the suits have sent, summed by the weights of its edges."""


class Outputs(NamedTuple):
    playing: Rows  # each card's score
    naming: Rows  # each suit's score, as its first number
    others: Rows  # the scores of drawing, passing, calling and catching
    value: Rows


Wiring = Callable[[Parts], Outputs]

"""Records a network's wiring as steps on a block of decisions, and lays its weights out for them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from crazy_eights.agents.networks.compiled.products import ROWS_TOGETHER
from crazy_eights.agents.networks.wiring import Outputs, Wiring
from crazy_eights.envs.engine.native.simd import SIMD_WIDTH

BLOCK_DECISIONS = 32
BLOCK_ROWS = 4 * BLOCK_DECISIONS  # of suits, and at most of playable cards

# What a matrix has a row for. The first three matrices of a program are the features, in this order.
DECISIONS, SUITS, CARDS = range(3)

# Which rows a row takes from another matrix. Those from HOME_SUIT on depend on the position, and edges come last.
SAME_ROW, OWN_TABLE, OWN_SUITS, HOME_SUIT, HOME_TABLE, SAME_RANK = range(6)
NO_LINK = -1
LINK = np.dtype([("first", np.int64), ("shares", np.float32, 4)], align=True)

MATRIX = np.dtype(
    [
        ("start", np.int64),  # in the block's memory
        ("kind", np.int64),
        ("columns", np.int64),
        ("padded", np.int64),  # the columns with their padding
    ]
)

# A product with weights, or else a sum of linked rows
STEP = np.dtype(
    [
        ("source", np.int64),
        ("target", np.int64),
        ("link", np.int64),
        ("linked_rows", np.int64),
        # Places in the packed weights. Only the first step into a target has a bias; the others add to it.
        ("weights", np.int64),
        ("transposed", np.int64),
        ("bias", np.int64),
        ("begins", np.bool_),
        ("relu", np.bool_),
    ],
    align=True,
)

Shapes = Mapping[str, tuple[int, ...]]
# A program's steps, matrices and links, a block's memory, and the address of the function that writes the features
Workspace = tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, int]


class Program(NamedTuple):
    """Weights come flat, in the order of their shapes, and are packed by picking from them and a final zero."""

    shapes: Shapes
    steps: np.ndarray
    matrices: np.ndarray  # the last four are the outputs
    links: np.ndarray
    memory: int  # floats, without their gradients
    packing: np.ndarray  # for each packed weight, its flat place
    unpacking: np.ndarray  # for each flat weight, its place in a packed gradient
    forward_size: int  # the packed weights after these are transposes, for going backwards

    @property
    def scoring_steps(self) -> np.ndarray:
        """Without the last ones, which only the value needs."""
        is_scoring = np.isin(self.matrices["start"][self.steps["target"]], self.matrices["start"][-4:-1])
        return self.steps[: np.flatnonzero(is_scoring)[-1] + 1]


def record(wiring: Wiring, shapes: Shapes, features: tuple[int, int, int], holders: int, edges: int) -> Program:
    """A table, a suit and a card have so many `features`, a card `holders` bridges, and a suit kinds of `edges`."""
    recorder = _Recorder(shapes, features, holders, edges)
    return recorder.finish(wiring(recorder))


class _Value(NamedTuple):
    matrix: int
    kind: int
    columns: int
    skipped: int = 0  # the first columns, which a layer leaves out


class _Recorder:
    """`Parts` that note what they are asked to do. Each weight may be used once."""

    def __init__(self, shapes: Shapes, features: tuple[int, int, int], holders: int, edges: int) -> None:
        ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
        self._shapes, self._zero, self._holders = shapes, int(ends[-1]), holders
        self._edges = range(SAME_RANK + holders, SAME_RANK + holders + edges)
        self._places = {
            name: np.arange(end - math.prod(shape), end).reshape(shape)
            for (name, shape), end in zip(shapes.items(), ends, strict=True)
        }
        self._matrices: list[tuple[int, int, int, int]] = []
        self._steps: list[dict[str, int]] = []
        self._forward: list[np.ndarray] = []
        self._transposed: list[np.ndarray] = []
        self._memory = 0
        self.table, self.suits, self.cards = (self._new(kind, columns) for kind, columns in enumerate(features))

    def linear(self, name: str, *inputs: _Value) -> _Value:
        weights, bias = self._places[f"{name}.weight"], self._places[f"{name}.bias"]
        target = self._new(inputs[0].kind, len(bias))
        for number, source in enumerate(inputs):
            own, weights = np.hsplit(weights, [source.columns - source.skipped])
            own = np.pad(own, ((0, 0), (source.skipped, 0)), constant_values=self._zero)
            places = {
                "weights": self._pack(self._forward, own.T, ROWS_TOGETHER),
                "transposed": self._pack(self._transposed, own) if source.matrix > CARDS else 0,
                "bias": 0 if number else self._pack(self._forward, bias[None]),
            }
            self._step(source, target, begins=not number, link=NO_LINK, **places)
        return target

    def layer(self, name: str, *inputs: _Value, told: _Value | None = None) -> _Value:
        target = self.linear(name, *inputs)
        if told:
            self._step(told, target, link=OWN_TABLE, linked_rows=1)
        self._steps[-1]["relu"] = True
        return target

    def add(self, first: _Value, second: _Value) -> _Value:
        return self._linked(first.kind, 1, (first, SAME_ROW), (second, SAME_ROW))

    def mean(self, suits: _Value) -> _Value:
        return self._linked(DECISIONS, 4, (suits, OWN_SUITS))

    def home(self, suits: _Value, table: _Value) -> _Value:
        return self._linked(CARDS, 1, (suits, HOME_SUIT), (table, HOME_TABLE))

    def bridges(self, said: _Value) -> list[_Value]:
        return [
            self._linked(CARDS, 4, (said, SAME_RANK + holder))._replace(skipped=1) for holder in range(self._holders)
        ]

    def along_edges(self, sent: _Value) -> list[_Value]:
        return [self._linked(SUITS, 4, (sent, link)) for link in self._edges]

    def finish(self, outputs: Outputs) -> Program:
        forward = np.concatenate(self._forward)
        steps = np.array([tuple(step.get(name, 0) for name in STEP.names or ()) for step in self._steps], STEP)
        steps["transposed"] += len(forward)
        matrices = np.array(self._matrices + [self._matrices[output.matrix] for output in outputs], MATRIX)
        links, rows = np.zeros((self._edges.stop, BLOCK_ROWS), LINK), np.arange(BLOCK_ROWS)
        for link, first, share in ((SAME_ROW, rows, 1), (OWN_TABLE, rows // 4, 1), (OWN_SUITS, 4 * rows, 1 / 4)):
            links["first"][link], links["shares"][link] = first, share
        packing, unpacking = np.concatenate([forward, *self._transposed]), np.empty(self._zero + 1, np.int64)
        unpacking[forward] = np.arange(len(forward))
        return Program(self._shapes, steps, matrices, links, self._memory, packing, unpacking[:-1], len(forward))

    def _new(self, kind: int, columns: int) -> _Value:
        padded = columns + -columns % SIMD_WIDTH
        self._matrices.append((self._memory, kind, columns, padded))
        self._memory += padded * (BLOCK_ROWS if kind in (SUITS, CARDS) else BLOCK_DECISIONS)
        return _Value(len(self._matrices) - 1, kind, columns)

    def _linked(self, kind: int, linked_rows: int, *sources: tuple[_Value, int]) -> _Value:
        target = self._new(kind, sources[0][0].columns)
        for number, (source, link) in enumerate(sources):
            self._step(source, target, begins=not number, link=link, linked_rows=linked_rows)
        return target

    def _step(self, source: _Value, target: _Value, **fields: int) -> None:
        self._steps.append({"source": source.matrix, "target": target.matrix, **fields})

    def _pack(self, packed: list[np.ndarray], places: np.ndarray, rows_together: int = 1) -> int:
        """Append a padded matrix, and return where it starts."""
        start, padding = sum(map(len, packed)), ((0, -len(places) % rows_together), (0, -places.shape[1] % SIMD_WIDTH))
        packed.append(np.pad(places, padding, constant_values=self._zero).ravel())
        return start

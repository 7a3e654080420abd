"""A layout of named channels, which users see as a dictionary of tensors, and the operations that write one.

A row holds each part channel by channel, since the engine works a channel out for all the cards at once.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.native.card_simd import STORED_LANES, floats_of_cards
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import SimdType, data_of
from crazy_eights.envs.layout.base import Layout, Part


class Channel(NamedTuple):
    """It shows a number n as n / unit. One with no `most` is shown as 2n / (n + unit), which is also 1 at the unit."""

    meaning: str
    unit: float = 1
    most: int | None = 1

    @property
    def high(self) -> float:
        return 2 if self.most is None else self.most / self.unit

    def scaled(self, number: Any) -> Any:
        return 2 * number / (number + self.unit) if self.most is None else number / self.unit


def part_of(rows: tuple[int, ...], channels: Mapping[str, Channel], meaning: str) -> Part:
    return Part((*rows, len(channels)), tuple(channel.high for channel in channels.values()), meaning)


class ChannelLayout(Layout):
    @cached_property
    def high(self) -> np.ndarray:
        return self.rows_of({name: np.full(part.shape, part.high, self.dtype) for name, part in self.parts.items()})

    @cached_property
    def _stored(self) -> list[tuple[str, Any, tuple[int, ...]]]:
        return [(name, (..., self.slices[name]), part.shape[::-1]) for name, part in self.parts.items()]

    def unpack(self, observation: Any) -> dict[str, Any]:
        batch = observation.shape[:-1]
        return {
            name: observation[where].reshape(batch + shape).swapaxes(-1, -2) if shape[1:] else observation[where]
            for name, where, shape in self._stored
        }

    def present(self, rows: Any) -> Any:
        return self.unpack(rows)

    def rows_of(self, presented: Any) -> Any:
        if not isinstance(presented, Mapping):
            return presented
        if missing := [name for name in self.parts if name not in presented]:
            raise ValueError(f"an observation {self.name} has {', '.join(self.parts)}, but this lacks {missing[0]}")
        *_, last = self.parts  # which has one dimension
        is_torch = type(presented[last]).__module__.startswith("torch")
        given = {name: presented[name] if is_torch else np.asarray(presented[name], self.dtype) for name in self.parts}
        batch, flat = given[last].shape[:-1], []
        for name, numbers in given.items():
            if numbers.shape != (shape := (*batch, *self.parts[name].shape)):
                raise ValueError(f"expected {name} of shape {shape}, not {tuple(numbers.shape)}")
            by_channel = numbers.swapaxes(-1, -2) if len(shape) > len(batch) + 1 else numbers
            flat.append(by_channel.reshape(*batch, self.slices[name].stop - self.slices[name].start))
        return (sys.modules["torch"] if is_torch else np).concatenate(flat, -1)


def channel_writer(channels: Mapping[str, Channel], start: int, rows: int) -> Callable[..., Any]:
    """An operation `(observation, name, value, later=0)` that scales a value and writes it to the channel of that name.

    A vector, or a set of cards, fills the channel, or the one so many `later`. A number goes so many places `later`.
    """

    def write(_typing: Any, observation: Any, name: Any, value: Any, later: Any = 0) -> Generated | None:
        if not isinstance(name, types.StringLiteral):
            return None  # Numba then asks again, with the literal
        channel, first = channels[name.literal_value], start + rows * list(channels).index(name.literal_value)
        fills = isinstance(value, SimdType) or (rows == CARD_KINDS and value == types.int64)

        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            given, index = args[2], args[3].type
            if fills and rows == CARD_KINDS:
                parts = {at: _scaled(builder, floats_of_cards(builder, given, at), channel) for at in STORED_LANES}
            elif value in (types.boolean, types.uint8):
                parts = {0: _looked_up(builder, given, channel)}
            else:
                parts = {
                    0: _scaled(builder, given if fills else context.cast(builder, given, value, types.float32), channel)
                }
            base = builder.gep(
                data_of(context, builder, observation, args[0]), [builder.mul(args[3], index(rows if fills else 1))]
            )
            for offset, part in parts.items():
                builder.store(
                    part, builder.bitcast(builder.gep(base, [index(first + offset)]), part.type.as_pointer()), 4
                )

        return types.void(observation, name, value, types.int64), generate

    return operation(write)


def _looked_up(builder: Any, byte: Any, channel: Channel) -> Any:
    values = channel.scaled(np.arange(256, dtype=np.float32)).tolist()
    table = cgutils.global_constant(builder, "scaled", ir.ArrayType(ir.FloatType(), len(values))(values))
    return builder.load(builder.gep(table, [cgutils.intp_t(0), builder.zext(byte, cgutils.intp_t)]))


def _scaled(builder: Any, number: Any, channel: Channel) -> Any:
    """Generates `Channel.scaled`."""
    if channel.most is None:
        return builder.fdiv(builder.fadd(number, number), builder.fadd(number, number.type(channel.unit)))
    return builder.fdiv(number, number.type(channel.unit))

"""A layout of named channels, which users see as a dictionary of tensors, and the operations that write one.

A row holds each part channel by channel, since the engine works a channel out for all the cards at once.
"""

import sys
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numba import types

from crazy_eights.envs.cards import CARD_KINDS
from crazy_eights.envs.engine.native.card_simd import store_cards
from crazy_eights.envs.engine.native.memory import Generated, operation
from crazy_eights.envs.engine.native.simd import SimdType, as_vector, data_of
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

    def unpack(self, observation: Any) -> dict[str, Any]:
        batch, parts = observation.shape[:-1], {}
        for name, part in self.parts.items():
            numbers = observation[..., self.slices[name]]
            parts[name] = numbers.reshape(*batch, *part.shape[::-1]).swapaxes(-1, -2) if part.shape[1:] else numbers
        return parts

    def present(self, rows: Any) -> Any:
        return self.unpack(rows)

    def rows_of(self, presented: Any) -> Any:
        if not isinstance(presented, Mapping):
            return presented
        if missing := [name for name in self.parts if name not in presented]:
            raise ValueError(f"an observation {self.name} has {', '.join(self.parts)}, but this lacks {missing[0]}")
        is_torch = type(presented["table"]).__module__.startswith("torch")
        given = {name: presented[name] if is_torch else np.asarray(presented[name], self.dtype) for name in self.parts}
        batch, flat = given["table"].shape[:-1], []
        for name, numbers in given.items():
            if numbers.shape != (shape := (*batch, *self.parts[name].shape)):
                raise ValueError(f"expected {name} of shape {shape}, not {tuple(numbers.shape)}")
            by_channel = numbers.swapaxes(-1, -2) if len(shape) > len(batch) + 1 else numbers
            flat.append(by_channel.reshape(*batch, self.slices[name].stop - self.slices[name].start))
        return (sys.modules["torch"] if is_torch else np).concatenate(flat, -1)


def channel_writer(channels: Mapping[str, Channel], start: int, rows: int) -> Callable[..., Any]:
    """An operation `(observation, name, value, later=0)` that scales a value and writes it to the channel of that name.

    A channel of cards takes a vector or a set. One of suits takes a vector, and the channel that it fills is so many
    `later`. Any other takes a number, which goes so many places `later`.
    """

    def write(_typing: Any, observation: Any, name: Any, value: Any, later: Any = 0) -> Generated | None:
        if not isinstance(name, types.StringLiteral):
            return None  # Numba then asks again, with the literal
        is_vector, first = isinstance(value, SimdType), start + rows * list(channels).index(name.literal_value)

        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> None:
            number, index = args[2], args[3].type
            place = builder.add(index(first), builder.mul(args[3], index(rows if is_vector else 1)))
            address = builder.gep(data_of(context, builder, observation, args[0]), [place])
            if is_vector or rows != CARD_KINDS:
                number = number if is_vector else context.cast(builder, number, value, types.float32)
                number = _scaled(builder, number, channels[name.literal_value])
            if rows == CARD_KINDS:
                store_cards(builder, number, address)
            else:
                builder.store(number, as_vector(builder, address, rows) if is_vector else address, align=4)

        return types.void(observation, name, value, types.int64), generate

    return operation(write)


def _scaled(builder: Any, number: Any, channel: Channel) -> Any:
    """Generates `Channel.scaled`."""
    if channel.most is None:
        return builder.fdiv(builder.fadd(number, number), builder.fadd(number, number.type(channel.unit)))
    return builder.fdiv(number, number.type(channel.unit))

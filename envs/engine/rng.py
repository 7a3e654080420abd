"""Random streams (SplitMix64). A stream is an array of one uint64, so that it can live in a record."""

import numpy as np

from crazy_eights.envs.engine.native.bits import count, nth
from crazy_eights.envs.engine.native.jit import compiled, inlined

GAMMA = np.uint64(0x9E3779B97F4A7C15)
SEED_MASK = 2**63 - 1


@inlined
def mix(z: np.uint64) -> np.uint64:
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def seed_stream(stream: np.ndarray, seed: int, purpose: int) -> None:
    """Start the stream that `seed` has for `purpose`; neighbouring seeds and purposes are unrelated."""
    stream[0] = mix(mix(np.uint64(seed) + GAMMA) + np.uint64(purpose))


@inlined
def below(stream: np.ndarray, limit: int) -> int:
    """A whole number from 0 to `limit` - 1."""
    stream[0] += GAMMA
    return np.int64(((mix(stream[0]) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))  # type: ignore[return-value]


@inlined
def happens(stream: np.ndarray, probability: float) -> bool:
    return probability > 0 and below(stream, 1 << 30) < probability * (1 << 30)


@inlined
def any_of(stream: np.ndarray, members: int) -> int:
    """One member of a set, all equally likely."""
    return nth(members, below(stream, count(members)))


@inlined
def shuffle(stream: np.ndarray, cards: np.ndarray, size: int) -> None:
    for last in range(size - 1, 0, -1):
        other = below(stream, last + 1)
        cards[last], cards[other] = cards[other], cards[last]


@compiled
def seed_after(seed: int) -> int:
    """The seed of a table's next game. The sequence has full period, so it never repeats or merges."""
    return (seed * 6364136223846793005 + 1442695040888963407) & SEED_MASK

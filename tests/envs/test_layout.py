"""Layouts of the observation."""

import dataclasses
import pickle

import numpy as np
import pytest

import crazy_eights as ce
from crazy_eights.envs import layout
from crazy_eights.envs.engine.native.cache import CalleeCache, EntryCache
from crazy_eights.envs.engine.native.jit import inlined
from crazy_eights.envs.layout.base import Part


@pytest.mark.parametrize("version", layout.LAYOUTS)
def test_a_layout_is_pickled_by_reference_and_has_a_type_of_its_own(version):
    each = layout.LAYOUTS[version]
    assert pickle.loads(pickle.dumps(each)) is each
    assert [other.dtype for other in layout.LAYOUTS.values()].count(each.dtype) == 1


@inlined
def write_counts(table, rules, seat, observation):
    observation[0], observation[1] = table.sizes[seat], table.stock_size


def test_a_second_layout_needs_no_change_to_the_loops(monkeypatch):
    parts = {"hand_size": Part((1,), 108, ""), "stock_size": Part((1,), 108, "")}
    counts = dataclasses.replace(layout.DEFAULT_LAYOUT, version=-1, dtype=np.int16, parts=parts, write=write_counts)
    usual = ce.vector_env("online", 4, seed=0)
    for cache in (EntryCache, CalleeCache):
        monkeypatch.setattr(cache, "save_overload", lambda *_: None)  # its key does not cover this file
    monkeypatch.setitem(layout.LAYOUTS, -1, counts)
    second = ce.vector_env("online", 4, seed=0, observation=counts)
    for _ in range(20):
        usual.step(actions := usual.sample_actions())
        second.step(actions)
        seen, part = second.last()[0], ce.unpack(usual.last()[0]["observation"])
        assert seen in second.observation_space
        assert seen["observation"].tolist() == np.hstack([part["hand_sizes"][:, :1], part["stock_size"]]).tolist()

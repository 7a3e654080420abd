"""`docs/environment.md` says what the code does."""

import re

import pytest

import crazy_eights as ce
from crazy_eights.envs import layout
from tests.support.checkout import page

PAGE = page("environment")


def layout_table(fields):
    rows = ["| part | slice | shape | high | meaning |", "|---|---|---|---|---|"]
    for name, field in fields.items():
        where, shape = layout.SLICES[name], " x ".join(map(str, field.shape))
        rows.append(f"| `{name}` | {where.start}:{where.stop} | {shape} | {field.high} | {field.meaning} |")
    return "\n".join(rows)


def examples(language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("fields", [layout.PLAY, layout.HISTORY, layout.RULES])
def test_the_layout_is_the_one_in_the_code(fields):
    assert f"\n\n{layout_table(fields)}\n\n" in PAGE, f"the page should have\n{layout_table(fields)}"
    assert f"{layout.OBSERVATION_SIZE} bytes" in PAGE


def test_the_examples_run():
    names = {}
    for example in examples("python"):
        exec(re.sub(r"\.learn\([\d_]+\)", "", example), names)  # learning has tests of its own
    assert names["game"].done
    assert names["model"].n_envs == 1024


def test_the_example_view_is_a_possible_one():
    (example,) = examples("json")
    assert ce.View.from_json(example).legal_moves == ["draw"]

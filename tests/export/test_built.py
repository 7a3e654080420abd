"""The committed files that `make web` builds."""

import pytest

from tests.support.bundles import build_web, copy_of_the_web_project, require_node


def test_the_built_files_are_fresh():
    assert require_node()  # which builds them again, and compares


@pytest.mark.parametrize(
    ("edited", "stale"),
    [
        ("web/bot/bot.mjs", "bot.js"),
        ("web/page/main.mjs", "page.js"),
        ("web/page/worker.mjs", "worker.js"),
        ("agents/networks/mlp_v1/forward.mjs", "networks/mlp_v1.js"),
        ("crazy_eights/export/built/networks/gone.js", "networks/gone.js"),
    ],
)
def test_an_edit_is_stale_until_it_is_built(tmp_path, edited, stale):
    node, checkout = require_node(), copy_of_the_web_project(tmp_path)
    with (checkout / edited).open("a") as file:
        file.write("console.log(1);\n")
    check = build_web(node, checkout, "--check")
    assert check.returncode == 1 and f": {stale}. Run make web" in check.stderr
    build_web(node, checkout)
    assert build_web(node, checkout, "--check").returncode == 0

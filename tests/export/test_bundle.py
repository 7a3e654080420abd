"""The export command, its files, and the page's server."""

import json
import re
import shutil
import subprocess
import sys
import threading
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import jsonschema
import numpy as np
import onnxruntime
import pytest

import crazy_eights as ce
from crazy_eights.cli.main import main
from crazy_eights.export import bundle, parity
from crazy_eights.export.browser import package_modules, package_texts, policy_of, site_files
from crazy_eights.export.bundle import FILES, PAGE, export_bundle
from crazy_eights.export.serve import table_server
from tests.support.bundles import random_policy, require_node
from tests.support.checkout import ROOT

pytestmark = pytest.mark.slow


def contents(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    random_policy(depth=0).save(folder / "best.safetensors")
    return folder


@pytest.fixture(scope="module")
def exported(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("export") / "my site" / "bot #1"
    main(["export", str(run), "--out", str(folder), "--positions", "300"])
    return folder


@pytest.fixture
def earlier(exported, tmp_path, monkeypatch):
    """A copy of the bundle. Further exports of the same policy need not trace it again."""
    monkeypatch.setattr(bundle, "onnx_bytes", lambda _: (exported / "policy.onnx").read_bytes())
    return Path(shutil.copytree(exported, tmp_path / "earlier"))


def test_the_bundle_is_whole_and_names_no_local_path(exported, run):
    assert {path.name for path in exported.iterdir()} == set(FILES)
    assert [path.name for path in exported.parent.parent.iterdir()] == ["my site"]
    for content in contents(exported).values():
        for path in (run, exported, Path(ce.__file__).parent.parent, sys.prefix):
            assert str(path).encode() not in content
    assert not re.search(r"^\s*import\b", (exported / "bot.mjs").read_text("utf-8"), re.MULTILINE)
    assert ce.load_agent(exported / "policy.bin").policy.architecture.depth == 0


def test_the_test_vectors_fit_the_schema_the_engine_and_the_onnx_model(exported):
    schema = jsonschema.Draft202012Validator(json.loads((exported / "view.schema.json").read_text()))
    session = onnxruntime.InferenceSession(exported / "policy.onnx")
    assert [part.shape for part in session.get_outputs()] == [["batch", 61], ["batch"]]
    facts = session.get_modelmeta().custom_metadata_map
    assert (facts["algo"], len(json.loads(facts["rules"])), json.loads(facts["actions"])[57]) == ("ppo", 36, "draw")

    cases = json.loads((exported / "test-vectors.json").read_text())["cases"]
    assert len(cases) > 30
    for case in cases:
        schema.validate(case["view"])
        observation, mask = ce.View.from_json(case["view"]).observe()
        assert (case["observation"], case["legal_actions"]) == (observation.tolist(), np.flatnonzero(mask).tolist())
        (scores,), (value,) = session.run(None, {"observation": observation[None], "mask": mask[None] > 0})
        assert [*scores[mask > 0], value] == pytest.approx([*case["scores"], case["value"]], abs=1e-4)
        assert (scores[mask == 0] == -1e9).all()


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("online", "Every 8 is wild"),
        ("mau_mau", "Every jack is wild"),
        ({"wild_rank": "K", "players": 5}, "Every king"),
        ("pesten", "Every jack and joker is wild"),
        ("sets+partners", "`cards` (float32, batch × 53 × "),
    ],
    ids=["online", "mau_mau", "no preset", "pesten", "sets"],
)
def test_the_readme_is_about_the_policys_own_rules_and_its_examples_run(tmp_path, rules, words):
    kind = "cards_v1" if ce.Rules.load(rules).house_rules else "suits_v1"
    policy = replace(random_policy(depth=0, kind=kind), rules=[ce.Rules.load(rules)], brisk=True)
    texts = package_texts(policy)
    for name, content in (package_modules(policy) | {"package.json": texts["package.json"].encode()}).items():
        (tmp_path / name).write_bytes(content)
    text = texts["README.md"]
    assert words in text and ("online" in text.replace("online_", "")) == (rules == "online")
    for example in re.findall(r"```js\n(.*?)```", text, re.DOTALL):
        command = [require_node(), "--input-type=module", "--eval", example]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert not run.stderr  # nor a warning of untrained rules
        ce.parse_action(run.stdout.split()[0])


def test_without_node_the_export_works_and_says_what_it_checked(run, earlier, monkeypatch, capsys):
    monkeypatch.setattr(parity, "find_node", lambda: None)
    (earlier / "notes.txt").write_text("mine")
    (earlier / "package.json").write_text("{}")
    (earlier / "bot.d.mts").unlink()
    main(["export", str(run), "--out", str(earlier), "--positions", "100"])
    assert re.search("onnxruntime: outputs within .*\n.*bot.mjs: not checked", capsys.readouterr().out)
    assert {path.name for path in earlier.iterdir()} == {*FILES, "notes.txt"}
    assert (earlier / "package.json").read_text() == "{}"


@pytest.mark.parametrize("out", ["earlier", "new/bundle"])
def test_a_failed_check_leaves_everything_as_it_was(earlier, tmp_path, out):
    before, other = contents(tmp_path), random_policy(depth=1)  # which the fixture's ONNX model does not match
    with pytest.raises(parity.ParityError, match=r"policy\.onnx differs from Python"):
        export_bundle(other, tmp_path / out, positions=10)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("agent", "out", "cause"),
    [
        ("greedy", "new", "only a trained policy"),
        ("nobody", "new", "no agent or file"),
        (None, ".", "is not a bundle"),
        (None, "earlier/bot.mjs", "is a file"),
        (None, "earlier", "index.html already exists and is not as an export left it"),
    ],
)
def test_what_cannot_be_exported_gets_one_line_and_loses_nothing(run, earlier, tmp_path, capsys, agent, out, cause):
    (earlier / "index.html").write_text("<p>My own page")
    before = contents(tmp_path)
    with pytest.raises(SystemExit):
        main(["export", agent or str(run), "--out", str(tmp_path / out)])
    assert re.fullmatch(f"error: .*{cause}.*\n", capsys.readouterr().err)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["index.html", "bot.mjs", "package.json", "policy.bin"])
def test_an_edited_file_is_replaced_only_by_force(run, earlier, monkeypatch, name):
    monkeypatch.setattr(bundle, "check_bundle", lambda *_: None)
    written = (earlier / name).read_bytes()
    (earlier / name).write_bytes(written + b"\n")
    before = contents(earlier)
    with pytest.raises(ValueError, match=f"{name} already exists .* edits would be lost"):
        export_bundle(run, earlier, 10)
    assert contents(earlier) == before
    export_bundle(run, earlier, 10, force=True)
    assert (earlier / name).read_bytes() == written
    export_bundle(random_policy(depth=1), earlier, 10)  # and it counts as unedited again
    assert ce.load_agent(earlier / "policy.bin").policy.architecture.depth == 1


def test_a_bundle_is_kept_if_it_is_the_input_or_its_edits_cannot_be_told(run, earlier):
    with pytest.raises(ValueError, match=r"policy\.bin is an input"):
        export_bundle(f"{earlier / 'policy.bin'}(brisk=on)", earlier)
    (earlier / "checksums.json").write_text('{"generator": "crazy-eights export"}')
    with pytest.raises(ValueError, match=r"checksums\.json cannot be read"):
        export_bundle(run, earlier)
    (earlier / "checksums.json").unlink()
    with pytest.raises(ValueError, match=r"without checksums\.json.*--force"):
        export_bundle(run, earlier)
    main(["export", str(run), "--out", str(earlier), "--positions", "100", "--force"])
    assert {path.name for path in earlier.iterdir()} == set(FILES)


def test_stored_checksums_still_tell_an_edit_and_newer_ones_are_refused(run, earlier, tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "check_bundle", lambda *_: None)
    stored = ROOT / "tests" / "stored" / "newer" / "bundle"
    kept, edited, newer = (Path(shutil.copytree(stored, tmp_path / name)) for name in ("kept", "edited", "newer"))
    export_bundle(run, kept, 10)
    assert {path.name for path in kept.iterdir()} == set(FILES)
    (edited / "view.schema.json").write_text("{}")
    with pytest.raises(ValueError, match=r"view\.schema\.json already exists"):
        export_bundle(run, edited)
    (newer / "checksums.json").write_text('{"version": 2, "generator": "crazy-eights export"}')
    with pytest.raises(ValueError, match="version 2, newer"):
        export_bundle(run, newer)


def test_the_server_offers_the_page_on_loopback_and_nothing_else(run, exported):
    with table_server(run) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

        def get(path):
            connection = HTTPConnection(*server.server_address)
            connection.request("GET", path)
            with connection.getresponse() as response:
                return response.status, response.read()

        assert server.server_address[0] == "127.0.0.1"
        assert get("/?players=3") == (200, (exported / "index.html").read_bytes())
        assert get("/pyproject.toml")[0] == 404
        with pytest.raises(ValueError, match="choose another port"):
            table_server(run, server.server_port)
        server.shutdown()


def test_a_level_is_served_by_its_address(monkeypatch, capsys):
    monkeypatch.setattr("socketserver.BaseServer.serve_forever", lambda _: None)
    main(["play", "--web", "easy", "--port", "0"])
    assert "/?level=easy until" in capsys.readouterr().out


def test_a_site_and_its_page_are_each_within_1_mb():
    hard = policy_of("hard")
    files = site_files(hard) | package_modules(hard)
    for names in (("bot.mjs", "policy.bin"), ("bot.js", "policy.js"), ("bot.cjs",), PAGE):
        assert sum(len(files[name]) for name in names) <= 1_000_000


def test_serving_needs_no_torch():
    script = "import sys, crazy_eights.export.serve; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0

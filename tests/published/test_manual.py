"""The manual's links lead somewhere, its generated blocks are fresh, and `docs/api.md` lists what is public."""

import pkgutil
import re
import tomllib

import pytest
import yaml

import crazy_eights as ce
from docs import generate
from docs.generate import reference
from tests.support.checkout import ROOT

PAGES = sorted({*ROOT.glob("*.md"), *generate.PAGES})
PUBLIC = set(re.findall(r"`((?:ce|crazy_eights)\.[\w.]+)", (ROOT / "docs" / "api.md").read_text("utf-8")))


def anchors(path):
    prose = re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
def test_every_link_and_path_exists(path):
    text = path.read_text("utf-8")
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = path.parent / file if file else path
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
    for name in re.findall(
        r"`((?:agents|configs|crazy_eights|envs|docs|examples|results|tests|training|web)/[\w./]*)`", text
    ):
        assert (ROOT / name).exists(), name


def test_the_generated_blocks_are_fresh():
    for page in generate.PAGES:
        text = page.read_text("utf-8")
        assert text.count("<!-- generated") == len(generate.BLOCK.findall(text)), f"{page.name} has a broken marker"
        assert generate.refreshed(text) == text, f"{page.name} is stale. Run make docs."


def test_the_code_describes_every_name_and_setting_that_is_listed():
    lines = "\n".join([reference.api(), reference.rule_options(), reference.recipe(), reference.ppo(), reference.dqn()])
    assert re.findall(r"^(?:.*: |.*\|  .*)$", lines, re.MULTILINE) == []


def test_the_public_names_exist_and_include_all_of_the_packages_own():
    assert {name for name in PUBLIC if name.startswith("ce.")} == {f"ce.{name}" for name in ce.__all__}
    for name in PUBLIC:
        pkgutil.resolve_name(re.sub(r"^ce\.", "crazy_eights.", name))


def test_the_manual_and_the_notebooks_import_only_public_names():
    texts = [path.read_text("utf-8") for path in [*PAGES, *ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("examples/*.py")]]
    imports = re.findall(r"from (crazy_eights[\w.]*) import ([\w, ]+)", "\n".join(texts))
    used = {f"{module}.{name.strip()}" for module, names in imports for name in names.split(",")}
    assert used and used <= PUBLIC


def test_the_citation_is_of_this_version():
    citation = yaml.safe_load((ROOT / "CITATION.cff").read_bytes())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert (citation["version"], citation["license"]) == (project["version"], project["license"])

import os

import pytest

from crazy_eights.common.files import parse_json, read_text, write_atomic
from crazy_eights.common.formats import check_version
from crazy_eights.common.yaml_files import read_yaml


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "new" / "file.txt"
    write_atomic(path, "old ♠")

    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"file\.txt"):
        write_atomic(path, b"new")
    assert read_text(path) == "old ♠"
    assert list(path.parent.iterdir()) == [path]


def test_a_written_file_has_the_usual_permissions(tmp_path):
    (tmp_path / "plain").touch()
    write_atomic(tmp_path / "atomic", "")
    assert (tmp_path / "atomic").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_other_encodings_are_named_as_the_cause(tmp_path):
    (tmp_path / "file").write_text("players: 3", encoding="utf-16")
    with pytest.raises(ValueError, match="save it as UTF-8"):
        read_yaml(tmp_path / "file")


def test_yaml_anchors_and_merges_work(tmp_path):
    (tmp_path / "file").write_text("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3.5}")
    assert read_yaml(tmp_path / "file")["b"] == {"x": 1, "y": 3.5}


def test_a_key_stands_once_beside_a_merge_too(tmp_path):
    (tmp_path / "file").write_text("a: &base {x: 1}\nb: {<<: *base, y: 1, y: 2}")
    with pytest.raises(ValueError, match="line 2: 'y' is given twice"):
        read_yaml(tmp_path / "file")


def test_only_plain_numbers_are_left_to_yaml(tmp_path):
    (tmp_path / "file").write_text("a: [7, -0.5, 3.0e-04, 010, 1:30, 1.000, 0x10, 2026-01-01]")
    assert read_yaml(tmp_path / "file")["a"] == [7, -0.5, 0.0003, "010", "1:30", "1.000", "0x10", "2026-01-01"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [('{"a": 1, "a": 2}', "given twice"), ("{", "line 1"), pytest.param("[" * 10**5, "deeply", id="deep")],
)
def test_bad_json_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        parse_json(text)


@pytest.mark.parametrize(("found", "reason"), [(2, "upgrade"), (None, "needs a version"), (True, "needs a version")])
def test_a_missing_or_newer_version_is_refused(found, reason):
    with pytest.raises(ValueError, match=reason):
        check_version(found, 1, "game record")

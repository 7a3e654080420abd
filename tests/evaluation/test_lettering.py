"""Names in Chinese or Japanese are never drawn as boxes, whichever fonts this machine has."""

import base64
import io
import re
from pathlib import Path

import matplotlib
import pytest
from fontTools.ttLib import TTFont
from matplotlib import font_manager

from crazy_eights.evaluation.curves import Curve
from crazy_eights.evaluation.reports import lettering
from crazy_eights.evaluation.reports.curve_plots import plot_curves
from crazy_eights.evaluation.reports.page import report
from crazy_eights.evaluation.reports.plots import plot_estimates
from crazy_eights.evaluation.statistics import Estimate

pytestmark = pytest.mark.filterwarnings("error")  # matplotlib warns of each box

NAME = "高手 さくら"
CURVE = Curve(label=NAME, opponent=NAME, points=[])
PLOTS = [lambda: plot_curves([CURVE]), lambda: plot_estimates({NAME: Estimate(1, 0, 2)}, NAME)]


@pytest.fixture(autouse=True)
def system_fonts(tmp_path, monkeypatch):
    """Only matplotlib's own fonts, and whatever a test puts into this folder."""
    own = [font for font in font_manager.fontManager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(font_manager.fontManager, "ttflist", own)
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: list(map(str, tmp_path.iterdir())))
    for cached in (caches := (lettering._installed, lettering._families_with)):
        cached.cache_clear()
    yield tmp_path
    for cached in caches:
        cached.cache_clear()


def drawn(figure):
    figure.savefig(io.BytesIO(), format="png")
    return " ".join(text.get_text() for text in figure.findobj(matplotlib.text.Text))


@pytest.mark.parametrize("plot", PLOTS)
def test_an_installed_font_is_found(system_fonts, plot):
    font = TTFont(Path(matplotlib.get_data_path(), "fonts/ttf/cmss10.ttf"))
    for table in filter(lambda table: table.isUnicode(), font["cmap"].tables):
        table.cmap.update(dict.fromkeys(map(ord, NAME), "A"))
    for record in font["name"].names:
        record.string = "Eastern Sans"
    font.save(system_fonts / "eastern.ttf")
    assert NAME in drawn(plot())


@pytest.mark.parametrize("plot", PLOTS)
def test_without_a_font_the_name_is_spelt_in_latin_letters(plot):
    with pytest.warns(lettering.MissingFontWarning, match="GaoShou sakura"):
        figure = plot()
    assert "GaoShou sakura" in drawn(figure)


def test_a_page_leaves_the_letters_to_the_readers_fonts():
    pictures = [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)', report([CURVE]))]
    assert len(pictures) == 2 and all(f">{NAME}</text>" in picture for picture in pictures)

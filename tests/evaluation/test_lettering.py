"""Names in Chinese or Japanese are never drawn as boxes."""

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


def drawn(figure):
    figure.savefig(io.BytesIO(), format="png")
    return " ".join(text.get_text() for text in figure.findobj(matplotlib.text.Text))


@pytest.mark.parametrize("plot", PLOTS)
def test_a_font_in_matplotlibs_list_is_used(tmp_path, monkeypatch, plot):
    font = TTFont(Path(matplotlib.get_data_path(), "fonts/ttf/cmss10.ttf"))
    for table in filter(lambda table: table.isUnicode(), font["cmap"].tables):
        table.cmap.update(dict.fromkeys(map(ord, NAME), "A"))
    for record in font["name"].names:
        record.string = "Eastern Sans"
    font.save(tmp_path / "eastern.ttf")
    monkeypatch.setattr(font_manager.fontManager, "ttflist", [*font_manager.fontManager.ttflist])
    font_manager.fontManager.addfont(tmp_path / "eastern.ttf")
    with matplotlib.rc_context({"font.family": ["sans-serif", "Eastern Sans"]}):
        assert NAME in drawn(plot())


@pytest.mark.parametrize("plot", PLOTS)
def test_without_a_font_the_name_is_spelt_in_latin_letters(plot):
    with pytest.warns(lettering.MissingFontWarning, match="GaoShou sakura"):
        figure = plot()
    assert "GaoShou sakura" in drawn(figure)


def test_a_page_leaves_the_letters_to_the_readers_fonts():
    pictures = [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]+)', report([CURVE]))]
    assert len(pictures) == 2 and all(f">{NAME}</text>" in picture for picture in pictures)

"""A picture of the table: the stock and the top card, and under them a row for each seat."""

import functools
import textwrap

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from crazy_eights.envs.cards import JOKER, RANKS, rank_of, suit_of
from crazy_eights.envs.game import Game
from crazy_eights.envs.render.text import card_count, headline, situation, suit_is_open, team_name

# The picture's sides are multiples of 16, which video encoders want.
WIDTH, HEADER_HEIGHT, ROW_HEIGHT, MARGIN = 800, 144, 112, 24
CARDS_LEFT, TEXT_LEFT, LIFT, BADGE = 152, 272, 6, 48
FELT, DARK_FELT, LIT_FELT, FAINT = "#17603f", "#0e442c", "#20784f", "#b4d6c3"
CARD_WIDTH, CARD_HEIGHT = 64, 90
NAME_LETTERS = 72  # of the rules' name, in one line
GOLD, PAPER = "#f6c945", "#fdfbf5"

_SCALE = 4  # shapes are drawn large and shrunk, which smooths their edges
_COLOURS = {False: ("#1d2330", "#cf2b3a", "#cf2b3a", "#1d2330"), True: ("#2c7a3f", "#c98a00", "#cf2b3a", "#2456a6")}
_JOKER_COLOUR, _BACK_COLOUR, _EDGE_COLOUR = "#7b3fb5", "#27498c", "#8a9099"
_SPANISH_RANKS = ("1", *RANKS[1:10], "11", "12", "13")


def as_picture(game: Game, viewer: int | None = None) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEADER_HEIGHT + ROW_HEIGHT * game.rules.players + 16), FELT)
    _draw_header(image, game)
    for seat in range(game.rules.players):
        _draw_seat(image, game, seat, HEADER_HEIGHT + ROW_HEIGHT * seat + 4, is_open=viewer in (None, seat))
    return image


def _draw_header(image: Image.Image, game: Game) -> None:
    pen, top = ImageDraw.Draw(image), 22
    pen.rectangle((0, 0, WIDTH, HEADER_HEIGHT - 10), DARK_FELT)
    if game.stock:
        _place(image, _back(), MARGIN, top)
    else:
        pen.rounded_rectangle((MARGIN, top, MARGIN + CARD_WIDTH, top + CARD_HEIGHT), 7, outline=LIT_FELT, width=2)
    _place(image, _card(game, game.top), MARGIN + 80, top)
    if not suit_is_open(game):
        _place(image, _suit_badge(game.suit, _is_spanish(game), BADGE), MARGIN + 164, top + (CARD_HEIGHT - BADGE) // 2)
    pen.text((TEXT_LEFT, top + 4), headline(game), GOLD, _font(26))
    pen.text((TEXT_LEFT, top + 42), ", ".join(situation(game)), PAPER, _font(15))
    pen.text((TEXT_LEFT, top + 68), textwrap.fill(game.rules.name, NAME_LETTERS, max_lines=2), FAINT, _font(14))


def _draw_seat(image: Image.Image, game: Game, seat: int, top: int, is_open: bool) -> None:
    pen, cards = ImageDraw.Draw(image), game.hand(seat)
    lit = seat in game.winners if game.done else seat == game.player
    if lit:
        pen.rounded_rectangle((10, top, WIDTH - 10, top + ROW_HEIGHT - 2), 12, LIT_FELT)
    pen.text((MARGIN, top + 22), f"player_{seat}", GOLD if lit else PAPER, _font(20))
    pen.text((MARGIN, top + 50), f"{team_name(seat)}, " * game.rules.teams + card_count(len(cards)), FAINT, _font(14))
    pen.text((MARGIN, top + 69), f"score {game.scores[seat]}", FAINT, _font(14))

    legal = game.legal_actions() if lit and is_open else []
    step = min(CARD_WIDTH + 6, (WIDTH - MARGIN - CARDS_LEFT - CARD_WIDTH) / max(len(cards) - 1, 1))
    for place, card in enumerate(cards):
        playable = card in legal
        piece = _card(game, card, playable) if is_open else _back()
        _place(image, piece, CARDS_LEFT + round(place * step), top + 13 - LIFT * playable)


def _card(game: Game, card: int, playable: bool = False) -> Image.Image:
    return _face(card, _is_spanish(game), game.rules.is_wild(card), playable)


def _is_spanish(game: Game) -> bool:
    return game.rules.deck.startswith("spanish")


def _place(image: Image.Image, piece: Image.Image, left: int, top: int) -> None:
    image.paste(piece, (left, top), piece)


def _disc(x: float, y: float, radius: float) -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 48)
    return np.stack([x + radius * np.cos(turn), y + radius * np.sin(turn)], axis=1)


def _mirrored(*right_half: tuple[float, float]) -> np.ndarray:
    return np.array([*right_half, *((-x, y) for x, y in reversed(right_half))])


def _heart() -> np.ndarray:
    turn = np.linspace(0, 2 * np.pi, 96)
    height = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    return np.stack([0.95 * np.sin(turn) ** 3, -(height + 2.5) / 15], axis=1)


# Each symbol is a list of polygons in the square from -1 to 1, because no font can be counted on to have the suits.
_STEM = _mirrored((0.05, 0.1), (0.12, 0.7), (0.36, 1))
_FRENCH = (
    [_disc(0, -0.52, 0.45), _disc(-0.5, 0.2, 0.45), _disc(0.5, 0.2, 0.45), _disc(0, 0, 0.25), _STEM],
    [_mirrored((0, -1), (0.76, 0), (0, 1))],
    [_heart()],
    [_heart() * (0.95, -0.85) - (0, 0.18), _STEM],
)
_SPANISH = (
    [_mirrored((0.38, -0.62), (0.14, 1)), _disc(0, -0.62, 0.38), _disc(0.3, -0.1, 0.13), _disc(-0.24, 0.25, 0.12)],
    [np.concatenate([_disc(0, 0, 0.92), _disc(0, 0, 0.68)]), _disc(0, 0, 0.5)],
    [_mirrored((0.72, -0.92), (0.66, -0.35), (0.42, 0.02), (0.11, 0.2), (0.11, 0.66), (0.52, 0.84), (0.52, 0.96))],
    [_mirrored((0, -1), (0.19, -0.7), (0.17, 0.34), (0.56, 0.34), (0.56, 0.54), (0.11, 0.54), (0.13, 1))],
)
_STAR = [np.array([(np.sin(a), -np.cos(a)) for a in np.arange(10) * np.pi / 5]) * np.tile([[1], [0.42]], (5, 1))]


@functools.cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@functools.cache
def _face(card: int, spanish: bool, wild: bool, playable: bool = False) -> Image.Image:
    """A wild card is tinted, and a playable one has a golden edge."""
    image, pen = _blank("#fff1c4" if wild else PAPER, GOLD if playable else _EDGE_COLOUR, 3 if playable else 1)
    if card == JOKER:
        label, colour, symbol = "JK", _JOKER_COLOUR, _STAR
    else:
        label = (_SPANISH_RANKS if spanish else RANKS)[rank_of(card)]
        colour, symbol = _COLOURS[spanish][suit_of(card)], (_SPANISH if spanish else _FRENCH)[suit_of(card)]
    pen.text((14 * _SCALE, 14 * _SCALE), label, colour, _font(17 * _SCALE), "mm", stroke_width=2)
    _draw_symbol(pen, symbol, colour, (14, 32), 7)
    _draw_symbol(pen, symbol, colour, (39, 62), 18)
    return image.reduce(_SCALE)


@functools.cache
def _back() -> Image.Image:
    image, pen = _blank(_BACK_COLOUR, PAPER, 3)
    for y in range(15, CARD_HEIGHT - 10, 15):
        for x in range(14, CARD_WIDTH - 10, 12):
            _draw_symbol(pen, _FRENCH[1], "#4f74bd", (x, y), 7)
    return image.reduce(_SCALE)


@functools.cache
def _suit_badge(suit: int, spanish: bool, size: int) -> Image.Image:
    image = Image.new("RGBA", (size * _SCALE, size * _SCALE))
    pen = ImageDraw.Draw(image)
    pen.ellipse((0, 0, image.width - 1, image.height - 1), PAPER)
    _draw_symbol(pen, (_SPANISH if spanish else _FRENCH)[suit], _COLOURS[spanish][suit], (size / 2, size / 2), size / 3)
    return image.reduce(_SCALE)


def _blank(fill: str, edge: str, edge_width: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (CARD_WIDTH * _SCALE, CARD_HEIGHT * _SCALE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, image.width - 1, image.height - 1), 7 * _SCALE, fill, edge, edge_width * _SCALE)
    return image, pen


def _draw_symbol(
    pen: ImageDraw.ImageDraw, symbol: list[np.ndarray], colour: str, centre: tuple[float, float], radius: float
) -> None:
    for polygon in symbol:
        pen.polygon(((polygon * radius + centre) * _SCALE).ravel().tolist(), colour)

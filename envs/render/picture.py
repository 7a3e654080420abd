"""A picture of the table: the stock and the top card, and under them a row for each seat."""

from PIL import Image, ImageDraw

from crazy_eights.envs.game import Game
from crazy_eights.envs.render.card_art import CARD_HEIGHT, CARD_WIDTH, GOLD, PAPER, back, face, font, suit_badge
from crazy_eights.envs.render.text import card_count, headline, situation, suit_is_open

# The picture's sides are multiples of 16, which video encoders want.
WIDTH, HEADER_HEIGHT, ROW_HEIGHT, MARGIN = 800, 144, 112, 24
CARDS_LEFT, TEXT_LEFT, LIFT, BADGE = 152, 272, 6, 48
FELT, DARK_FELT, LIT_FELT, FAINT = "#17603f", "#0e442c", "#20784f", "#b4d6c3"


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
        _place(image, back(), MARGIN, top)
    else:
        pen.rounded_rectangle((MARGIN, top, MARGIN + CARD_WIDTH, top + CARD_HEIGHT), 7, outline=LIT_FELT, width=2)
    _place(image, _face(game, game.top), MARGIN + 80, top)
    if not suit_is_open(game):
        _place(image, suit_badge(game.suit, _is_spanish(game), BADGE), MARGIN + 164, top + (CARD_HEIGHT - BADGE) // 2)
    pen.text((TEXT_LEFT, top + 4), headline(game), GOLD, font(26))
    pen.text((TEXT_LEFT, top + 42), ", ".join(situation(game)), PAPER, font(15))
    pen.text((TEXT_LEFT, top + 68), game.rules.name, FAINT, font(14))


def _draw_seat(image: Image.Image, game: Game, seat: int, top: int, is_open: bool) -> None:
    pen, cards = ImageDraw.Draw(image), game.hand(seat)
    lit = seat in game.winners if game.done else seat == game.player
    if lit:
        pen.rounded_rectangle((10, top, WIDTH - 10, top + ROW_HEIGHT - 2), 12, LIT_FELT)
    pen.text((MARGIN, top + 22), f"player_{seat}", GOLD if lit else PAPER, font(20))
    pen.text((MARGIN, top + 50), card_count(len(cards)), FAINT, font(14))
    pen.text((MARGIN, top + 69), f"score {game.scores[seat]}", FAINT, font(14))

    legal = game.legal_actions() if lit and is_open else []
    step = min(CARD_WIDTH + 6, (WIDTH - MARGIN - CARDS_LEFT - CARD_WIDTH) / max(len(cards) - 1, 1))
    for place, card in enumerate(cards):
        playable = card in legal
        piece = _face(game, card, playable) if is_open else back()
        _place(image, piece, CARDS_LEFT + round(place * step), top + 13 - LIFT * playable)


def _face(game: Game, card: int, playable: bool = False) -> Image.Image:
    return face(card, _is_spanish(game), game.rules.is_wild(card), playable)


def _is_spanish(game: Game) -> bool:
    return game.rules.deck.startswith("spanish")


def _place(image: Image.Image, piece: Image.Image, left: int, top: int) -> None:
    image.paste(piece, (left, top), piece)

"""A review as one self-contained HTML page."""

from functools import partial
from html import escape
from itertools import groupby

from crazy_eights.analysis.moves import in_words
from crazy_eights.analysis.plots import plot_review
from crazy_eights.analysis.results import Decision, MoveValue, Review
from crazy_eights.envs.cards import JOKER, RANKS, SUIT_SYMBOLS, SUITS, card_name, parse_card, rank_name, suit_name
from crazy_eights.envs.render.text import card_count
from crazy_eights.envs.rules import Rules
from crazy_eights.evaluation.reports.html import document, picture

COSTLIEST = 5
_STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; color: #1b1f24; background: white; max-width: 48rem; margin: auto;
       padding: .5rem 1rem 4rem; overflow-wrap: break-word }
h1 { font-size: 1.3rem; margin-bottom: .25rem }
h2 { font-size: 1.15rem; margin: 2rem 0 .5rem }
p { margin: .5rem 0 }
img { width: 100% }
a { color: #0059a0 }
.quiet, th, dt, figcaption { color: #59636e; font-weight: 400; font-size: .875rem }
dl { display: grid; grid-template-columns: repeat(4, 1fr); gap: .4rem; margin: 1rem 0; text-align: center }
dl div { background: #f1f3f5; border-radius: .5rem; padding: .5rem .1rem }
dd { margin: 0; font-size: 1.25rem; font-weight: 600; white-space: nowrap }
ol { padding-left: 1.4rem } li { padding: .3rem 0 }
details { border-top: 1px solid #e6eaee } details[open] { padding-bottom: 1rem }
summary { display: flex; gap: .6rem; align-items: center; min-height: 2.75rem; cursor: pointer }
summary::before { content: "▸"; color: #59636e } [open] > summary::before { content: "▾" }
summary .quiet { min-width: 4.2rem; white-space: nowrap } summary b { flex: 1 }
.verdict { border-radius: 1rem; padding: .1rem .6rem; font-size: .875rem; white-space: nowrap; background: #f1f3f5 }
.verdict.best { background: #dcf3e8; color: #055c3a } .verdict.mistake { background: #fde4d5; color: #8f3200 }
.felt { display: flex; gap: 1rem; background: #1d6142; border-radius: .6rem; padding: .6rem .75rem .75rem }
figure { margin: 0 } figure:first-child { flex: none; max-width: 5.5rem }
.felt figcaption { color: white; margin-bottom: .4rem }
.cards { display: flex; flex-wrap: wrap; gap: .45rem .35rem }
.card { width: 2.5rem; height: 3.5rem; border-radius: .3rem; background: white; display: grid; place-content: center;
        text-align: center; font-weight: 700; font-size: 1.15rem; line-height: 1.1; position: relative }
.card.long { font-size: .62rem; line-height: 1.5 }
.D, .H { color: #c0172b }
.card[data-mark] { margin-bottom: 1rem; outline: 3px solid #ffd166 } .card[data-mark=best] { outline-color: #8ce6b8 }
.card[data-mark]::after { content: attr(data-mark); position: absolute; inset: 100% -1rem auto; padding-top: .25rem;
                          color: white; font-size: .75rem; font-weight: 400; line-height: 1.1 }
table { width: 100%; font-size: .95rem; border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem 0 .2rem .6rem; text-align: right; white-space: nowrap }
tr > :first-child { text-align: left; padding-left: 0; white-space: normal }
.played { font-weight: 700 }
"""


def review_page(review: Review) -> str:
    figures = {
        "start": f"{review.start:.0%}",
        **{
            name: f"{100 * share:+z.1f}".replace("-", "−") if review.knows_skill else "?"
            for name, share in (("skill", review.skill), ("luck", review.luck))
        },
        "result" if review.finished else "now": f"{review.result:.0%}",
    }
    parts = [
        f'<p class="quiet">{escape(review.meaning)} Figures are in percentage points, with 95% intervals.</p>',
        f"<dl>{''.join(f'<div><dt>{name}</dt><dd>{figure}</dd></div>' for name, figure in figures.items())}</dl>",
        f"<p>{escape(review.verdict)} Luck is the cards, and all that the other seats did.</p>",
        picture(partial(plot_review, review), "The chance of winning after each decision"),
    ]
    if review.mistakes:
        items = (_headline(each, review.rules) for each in review.mistakes[:COSTLIEST])
        parts.append(f"<h2>What cost most</h2><ol>{''.join(items)}</ol>")
    for number, decisions in groupby(review.decisions, lambda each: each.hand_number):
        parts += [f"<h2>Hand {number + 1}</h2>", *(_decision(each, review) for each in decisions)]
    return document(review.title, _STYLE, "\n".join(parts))


def _headline(decision: Decision, rules: Rules) -> str:
    played, best = (escape(in_words(move, rules)) for move in (decision.played, decision.best))
    link = f'<a href="#move-{decision.number}">Move {decision.number}</a>'
    return f"<li>{link}: {played} lost {decision.loss_text} points to {best}.</li>"


def _decision(decision: Decision, review: Review) -> str:
    rules, verdict, played = review.rules, decision.verdict, in_words(decision.played, review.rules, short=True)
    cost = f" −{100 * decision.loss:.1f}" * decision.mistake
    summary = (
        f'<span class="quiet">move {decision.number}</span><b>{escape(played)}</b>'
        f'<span class="verdict {verdict}">{verdict}{cost}</span>'
    )
    sizes = {seat: size for seat, size in enumerate(decision.hand_sizes) if seat != review.seat}
    others = [f"seat {seat} has {card_count(size)}" for seat, size in sizes.items()]
    facts = ", ".join([*others, *[f"{decision.penalty} to draw"] * bool(decision.penalty)])
    rows = "".join(_row(each, decision.played, rules) for each in decision.moves)
    return (
        f'<details id="move-{decision.number}"{" open" * decision.mistake}><summary>{summary}</summary>\n'
        f'{_cards(decision, rules)}<p class="quiet">{facts.capitalize()}.</p><p>{escape(decision.reason)}</p>\n'
        f"<table><tr><th>move</th><th>chance</th><th>loss</th></tr>{rows}</table></details>"
    )


def _row(value: MoveValue, played: str, rules: Rules) -> str:
    cells = "".join(
        f"<td>{escape(text)}</td>"
        for text in (in_words(value.move, rules, short=True), value.chance_text, value.loss_text)
    )
    return f'<tr class="played">{cells}</tr>' if value.move == played else f"<tr>{cells}</tr>"


def _cards(decision: Decision, rules: Rules) -> str:
    marks = {decision.best.split()[0]: "best", decision.played.split()[0]: "played"}
    hand = "".join(_card(code, rules, marks.pop(code, "")) for code in decision.hand)
    is_named = decision.suit and rules.is_wild(parse_card(decision.top))
    pile = suit_name(SUITS.index(str(decision.suit)), rules.deck) if is_named else "pile"
    return (
        f'<div class="felt"><figure><figcaption>{pile}</figcaption>{_card(decision.top, rules)}</figure>'
        f'<figure><figcaption>hand</figcaption><div class="cards">{hand}</div></figure></div>'
    )


def _card(code: str, rules: Rules, mark: str = "") -> str:
    card = parse_card(code)
    suit, rank = divmod(card, 13)
    if card == JOKER:
        look, face = "long", "joker"
    elif rules.deck.startswith("spanish"):
        look, face = f"long {SUITS[suit]}", f"{rank_name(rank, rules.deck)}<br>{suit_name(suit, rules.deck)}"
    else:
        look, face = SUITS[suit], f"{RANKS[rank]}<br>{SUIT_SYMBOLS[suit]}\ufe0e"
    marked = f' data-mark="{mark}"' * bool(mark)
    return f'<span class="card {look}" role="img" aria-label="{card_name(card, rules.deck)}"{marked}>{face}</span>'

"""The observation v1 in slow, plain Python, from the meanings of its channels."""

from collections import Counter

import numpy as np

from crazy_eights.envs.cards import SUITS, rank_of, suit_of
from crazy_eights.envs.engine import state
from crazy_eights.envs.layout.v1_channels import MEANINGS

DOUBT = 0.02


class Sight:
    """What one seat knows."""

    def __init__(self, game, seat):
        self.game, self.rules, self.table = game, game.rules, game.to_table()[0]
        self.seats = [(seat + place * game.direction) % self.rules.players for place in range(self.rules.players)]
        self.legal = game.legal_actions() if seat == game.player else []
        self.plain = [card for card in set(self.rules.cards) if not self.rules.is_wild(card)]
        self.own = Counter(game.hand(seat))
        self.unseen = Counter(self.rules.cards) - self.own - Counter(game.discards)
        self.recycled = +Counter(dict(enumerate(self.table["recycled"].tolist())))
        self.out_of_stock = self.unseen - ((self.recycled or self.unseen) if game.stock else Counter())
        self.hands = [self.own, *map(self.expected_hand, self.seats[1:])]

        self.direction, self.skips, self.penalty = game.direction, 0, game.penalty
        played = [*self.table["set_cards"][: self.table["set_size"]], game.top]
        for effect in map(self.rules.effect, played if game.decision not in ("turn", "over") else []):
            self.direction *= -1 if effect.reverse else 1
            self.skips = min(self.skips + self.skipped(effect), self.rules.players - 1)
            self.penalty = 0 if effect.cancels else self.penalty + effect.draw

    def skipped(self, effect):
        return self.rules.players - 1 if effect.again else effect.skip or (effect.reverse and self.rules.players == 2)

    def size(self, seat):
        return len(self.game.hand(seat))

    def shown(self, seat, column):
        return int(self.table["history"][seat, column]) if seat != self.seats[0] else 0

    def share(self, seat, column):
        return self.shown(seat, column) / (self.size(seat) or 1)

    def could(self, seat, card):
        if self.rules.is_wild(card):
            return self.shown(seat, state.COULD_WILD)
        return min(self.shown(seat, state.COULD_SUIT + card // 13), self.shown(seat, state.COULD_RANK + card % 13))

    def expected_hand(self, seat):
        def shared_out(cards, weights):
            return Counter({card: cards * each / max(sum(weights.values()), DOUBT) for card, each in weights.items()})

        fresh = self.shown(seat, state.COULD_RECYCLED) if self.game.stock else 0
        old = {card: n * np.clip(self.could(seat, card) - fresh, DOUBT, 1) for card, n in self.out_of_stock.items()}
        old = self.out_of_stock if self.rules.players == 2 else shared_out(self.size(seat) - fresh, old)
        in_stock = self.unseen - self.out_of_stock
        weights = {card: n * max(min(self.could(seat, card), fresh), DOUBT) for card, n in in_stock.items()}
        drawn = self.size(seat) - old.total() if self.rules.players == 2 else fresh
        return (old + shared_out(drawn, weights)) & self.unseen

    def followers(self, card, cards):
        matching = [other for other in self.plain if suit_of(other) == suit_of(card) or rank_of(other) == rank_of(card)]
        return sum(cards[other] for other in matching) if card in self.plain else 0

    def of_card(self, card):
        if card not in self.rules.cards:
            return dict.fromkeys(MEANINGS["cards"], 0)
        effect = self.rules.effect(card)
        return {
            "wild": self.rules.is_wild(card),
            "points": self.rules.points(card),
            "draw": effect.draw,
            "stacks": effect.stacks,
            "cancels": effect.cancels,
            "skips": 1 if self.skipped(effect) == self.rules.players - 1 else effect.skip / 2,
            "reverses": effect.reverse and self.rules.players > 2,
            "held": self.own[card],
            "playable": card in self.legal,
            "top": card == self.game.top,
            "unseen": self.unseen[card],
            "out_of_stock": self.out_of_stock[card],
            "own_followers": self.followers(card, self.own - Counter([card])),
            "unseen_followers": self.followers(card, self.unseen),
            "next_holds": self.hands[1][card],
            "next_followers": self.followers(card, self.hands[1]),
        }

    def of_suit(self, suit):
        def count(cards):
            return sum(cards[card] for card in self.plain if suit_of(card) == suit)

        is_open = self.rules.is_wild(self.game.top) and self.game.decision != "turn"
        found = dict.fromkeys(MEANINGS["suits"], 0) | {
            "in_play": suit == self.game.suit and not is_open,
            "in_deck": SUITS[suit] in self.rules.suits,
            "held": count(self.own),
            "unseen": count(self.unseen),
        }
        for place, seat in enumerate(self.seats):
            for who in ["next"] * (place == 1) + ["second"] * (place == 2) + ["previous"] * (seat == self.seats[-1]):
                found[f"{who}_holds"] = count(self.hands[place])
                found[f"{who}_could"] = self.share(seat, state.COULD_SUIT + suit)
                found[f"{who}_likely"] = self.share(seat, state.LIKELY_SUIT + suit)
                found[f"{who}_wanted"] = self.shown(seat, state.WANTED + suit)
                found[f"{who}_left"] = self.shown(seat, state.LEFT + suit)
        return found

    def of_seat(self, place):
        if place >= self.rules.players:
            return dict.fromkeys(MEANINGS["seats"], 0)
        rules, game, seat, turn = self.rules, self.game, self.seats[place], self.table["turn"]

        def in_hand(worth):
            return sum(copies * worth(card) for card, copies in self.hands[place].items())

        return {
            "present": 1,
            "own_side": place % rules.sides == 0,
            "decides": not game.done and seat == game.player,
            "has_turn": not game.done and seat == turn,
            "plays_next": not game.done and seat == (turn + (1 + self.skips) * self.direction) % rules.players,
            "cards": self.size(seat),
            "one_card": self.size(seat) == 1,
            "points": in_hand(rules.points),
            "wilds": in_hand(rules.is_wild),
            "answers": in_hand(lambda card: rules.effect(card).stacks or rules.effect(card).cancels),
            "could_wild": self.share(seat, state.COULD_WILD),
            "fresh": self.share(seat, state.COULD_RECYCLED),
            "surprises": self.shown(seat, state.SURPRISES),
            "score": min(game.scores[seat] / rules.target, 1) if rules.target else 0,
            "points_to_go": max((rules.target or 0) - game.scores[seat], 0),
        }

    def of_table(self):
        rules, game = self.rules, self.game
        opponents = [seat for place, seat in enumerate(self.seats) if place % rules.sides]
        switches = "teams wild_on_wild voluntary_draw reshuffle finish_on_special sets penalty_ends_turn hand_size"
        choices = "last_card scoring starter drawn_card stacking"
        chosen = [game.decision, *(f"{option}_{getattr(rules, option)}" for option in choices.split())]
        return {name: name in chosen for name in MEANINGS["table"]} | {
            **{name: getattr(rules, name) for name in switches.split()},
            "players": rules.players - 2,
            "deck_size": len(rules.cards),
            "max_draws": 1 / (rules.max_draws or np.inf),
            "target": 100 / (rules.target or np.inf),
            "max_moves": 100 / rules.max_moves,
            "can_play": any(action <= 52 for action in self.legal),
            "wild_on_top": rules.is_wild(game.top),
            "penalty": self.penalty,
            "reversing": self.direction != game.direction and rules.players > 2,
            **{name: self.table[name] for name in ("set_size", "draws", "passes")},
            "age": self.table["moves"],
            "stock": len(game.stock),
            "stock_empty": not game.stock,
            "discards": len(game.discards),
            "reshuffled": bool(self.recycled),
            "unseen_wilds": sum(copies for card, copies in self.unseen.items() if rules.is_wild(card)),
            "previous_cards": self.size(self.seats[-1]),
            "fewest_cards": min(map(self.size, opponents)),
            "surprises": sum(self.shown(seat, state.SURPRISES) for seat in opponents),
        }


def plain_observation(game, seat):
    """By part and channel, scaled."""
    sight = Sight(game, seat)
    rows = {
        "cards": [*map(sight.of_card, range(53))],
        "suits": [*map(sight.of_suit, range(4))],
        "seats": [*map(sight.of_seat, range(7))],
        "table": [sight.of_table()],
    }
    return {
        (part, name): channel.scaled(np.array([float(row[name]) for row in rows[part]]))
        for part, channels in MEANINGS.items()
        for name, channel in channels.items()
    }

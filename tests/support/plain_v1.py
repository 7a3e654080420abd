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
        def shared_out(cards, copies, weight_of):
            weights = {card: n * weight_of(self.could(seat, card)) for card, n in copies.items()}
            each = cards / max(sum(weights.values()), DOUBT)
            return Counter({card: weight * each for card, weight in weights.items()}) & copies

        taken = self.shown(seat, state.COULD_RECYCLED) if self.game.stock else 0
        if self.rules.players == 2:
            old, fresh = self.out_of_stock, self.size(seat) - self.out_of_stock.total()
        else:
            old = shared_out(self.size(seat) - taken, self.out_of_stock, lambda n: 1 if n > taken else DOUBT)
            fresh = taken
        return old + shared_out(fresh, self.unseen - self.out_of_stock, lambda n: min(n, taken) or DOUBT)

    def bridges(self, card, cards):
        return sum(cards[other] for other in self.plain if rank_of(other) == rank_of(card) and other != card)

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
            "answers": 1 if effect.cancels else effect.stacks / 2,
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
        }

    def of_suit(self, suit):
        def count(cards):
            return sum(cards[card] for card in self.plain if suit_of(card) == suit)

        def having(cards, test):
            return {card: cards[card] * bool(test(self.rules.effect(card))) for card in self.plain}

        is_open = self.rules.is_wild(self.game.top) and self.game.decision != "turn"
        found = dict.fromkeys(MEANINGS["suits"], 0) | {
            "in_play": suit == self.game.suit and not is_open,
            "in_deck": SUITS[suit] in self.rules.suits,
            "held": count(self.own),
            "unseen": count(self.unseen),
            "any_held": count(self.own) > 0,
            "out_of_stock": count(self.out_of_stock),
            "own_skips": count(having(self.own, self.skipped)),
            "own_draws": count(having(self.own, lambda effect: effect.draw)),
            "unseen_draws": count(having(self.unseen, lambda effect: effect.draw)),
            "unseen_bridged": count({c: self.unseen[c] * bool(self.bridges(c, self.own)) for c in self.plain}),
            "next_bridges": count({card: self.own[card] * self.bridges(card, self.hands[1]) for card in self.plain}),
            "next_lacks": max(1 - count(self.hands[1]), 0),
            "own_bridges": count({card: self.own[card] * bool(self.bridges(card, self.own)) for card in self.plain}),
            "unseen_bridges": count({card: self.own[card] * self.bridges(card, self.unseen) for card in self.plain}),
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
        return {
            "present": 1,
            "own_side": place % rules.sides == 0,
            "decides": not game.done and seat == game.player,
            "has_turn": not game.done and seat == turn,
            "plays_next": not game.done and seat == (turn + (1 + self.skips) * self.direction) % rules.players,
            "cards": self.size(seat),
            "one_card": self.size(seat) == 1,
            "could_wild": self.share(seat, state.COULD_WILD),
            "fresh": self.share(seat, state.COULD_RECYCLED),
            "surprises": self.shown(seat, state.SURPRISES),
            "score": min(game.scores[seat] / rules.target, 1) if rules.target else 0,
            "points_to_go": max((rules.target or 0) - game.scores[seat], 0),
        }

    def of_table(self):
        rules, game = self.rules, self.game

        def answers(card):
            return rules.effect(card).stacks or rules.effect(card).cancels

        opponents = [seat for place, seat in enumerate(self.seats) if place % rules.sides]
        switches = "teams wild_on_wild voluntary_draw reshuffle finish_on_special sets penalty_ends_turn hand_size"
        choices = "last_card scoring starter drawn_card stacking"
        chosen = [game.decision, *(f"{option}_{getattr(rules, option)}" for option in choices.split())]
        return {name: name in chosen for name in MEANINGS["table"]} | {
            **{name: getattr(rules, name) for name in switches.split()},
            "players": rules.players - 2,
            "two_players": rules.players == 2,
            "has_target": bool(rules.target),
            "deck_size": len(rules.cards),
            "max_draws": 1 / (rules.max_draws or np.inf),
            "target": 100 / (rules.target or np.inf),
            "max_moves": 100 / rules.max_moves,
            "can_play": any(action <= 52 for action in self.legal),
            "wild_on_top": rules.is_wild(game.top),
            "penalty": self.penalty * (not game.done),
            "set_size": self.table["set_size"] * (not game.done),
            "reversing": self.direction != game.direction and rules.players > 2,
            **{name: self.table[name] for name in ("draws", "passes")},
            "age": self.table["moves"],
            "stock": len(game.stock),
            "stock_empty": not game.stock,
            "discards": len(game.discards),
            "reshuffled": bool(self.recycled),
            **{
                f"{whose}_{what}": sum(map(worth, cards.elements()))
                for whose, cards in {"own": self.own, "unseen": self.unseen}.items()
                for what, worth in {"points": rules.points, "wilds": rules.is_wild, "answers": answers}.items()
            },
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

"""The rule book in slow, plain Python. It imports nothing from the package and is held against the engine.

A hand is a generator: it yields the seat to act and its legal moves, and is sent the move. Cards and moves
are names (`"10H"`, `"spades"`, `"draw"`). All chance comes from outside, through `shuffler`.
"""

from types import SimpleNamespace

SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
DECK_RANKS = {
    "standard52": "A 2 3 4 5 6 7 8 9 10 J Q K",
    "jokers54": "A 2 3 4 5 6 7 8 9 10 J Q K",
    "piquet32": "7 8 9 10 J Q K A",
    "spanish48": "A 2 3 4 5 6 7 8 9 10 J Q",
    "spanish40": "A 2 3 4 5 6 7 10 J Q",
}
CLASSIC = {
    "players": 2,
    "deck": "standard52",
    "ranks": None,
    "suits": None,
    "decks": None,
    "hand_size": None,
    "wild_rank": "8",
    "wild_points": 50,
    "wild_on_wild": True,
    "max_draws": None,
    "voluntary_draw": True,
    "reshuffle": False,
    "effects": {},
    "finish_on_special": True,
    "last_card": "none",
    "scoring": "winner_collects",
    "target": None,
    "max_moves": 5000,
}
NO_HOUSE_RULES = {
    "sets": False,
    "starter": "inert",
    "drawn_card": "may_play",
    "stacking": "rank",
    "penalty_ends_turn": True,
    "teams": False,
    "points": {},
}
CLASSIC |= NO_HOUSE_RULES


def rank(card):
    return "JK" if card == "JK" else card[:-1]


def entry(table, card):
    return table.get(card, table.get(rank(card)))


def effect_of(effects, card):
    return {name: value for name, value in (entry(effects, card) or {}).items() if value}


def all_cards(options):
    ranks = options.get("ranks") or DECK_RANKS[options["deck"]].split()
    cards = [str(rank) + suit for rank in ranks for suit in options.get("suits") or "CDHS"]
    if options["deck"] == "jokers54":
        cards += ["JK", "JK"]
    return cards * (options["decks"] or (2 if options["players"] >= 6 else 1))


class CutShort(Exception):
    pass


class Reference:
    def __init__(self, options, dealer, shuffler):
        self.rules = SimpleNamespace(**CLASSIC | options)
        self.seats = range(self.rules.players)
        self.dealer = dealer
        self.shuffler = shuffler
        self.scores = [0 for _ in self.seats]
        self.hand_number = 0
        self.last_hand = None
        self.winners = None
        self._game = self.play_game()
        self.player, self.legal = next(self._game)

    def apply(self, move):
        assert move in self.legal
        try:
            self.player, self.legal = self._game.send(move)
        except StopIteration:
            self.player, self.legal = None, set()

    # Cards

    def is_wild(self, card):
        return rank(card) in ("JK", self.rules.wild_rank)

    def effect(self, card):
        return effect_of(self.rules.effects, card)

    def points(self, card):
        if own := entry(self.rules.points, card):
            return own
        if card == "JK":
            return 50
        if self.is_wild(card):
            return self.rules.wild_points
        return {"A": 1, "J": 10, "Q": 10, "K": 10}.get(rank(card)) or int(rank(card))

    def matches(self, card):
        top = self.discards[-1]
        if self.is_wild(card):
            return self.rules.wild_on_wild or not self.is_wild(top)
        return card[-1] == self.suit or (rank(card) == rank(top) and not self.is_wild(top))

    def answers(self, card):
        stacks_or_cancels = {"stacks", "cancels"} & set(self.effect(card))
        if self.rules.stacking == "any":
            return stacks_or_cancels and (self.matches(card) or not self.is_wild(card))
        return rank(card) == rank(self.discards[-1]) and stacks_or_cancels and not self.is_wild(card)

    def playable(self, seat, fits):
        hand = self.hands[seat]
        if len(hand) == 1 and not self.rules.finish_on_special and (self.is_wild(hand[0]) or self.effect(hand[0])):
            return set()
        return {card for card in hand if fits(card)}

    # The stock

    def deal(self):
        self.stock = self.shuffler.new_deal(all_cards(vars(self.rules)), self.dealer)
        self.hands = [[] for _ in self.seats]
        self.direction, self.penalty, self.moves = 1, 0, 0
        seat = self.dealer
        for _ in range((self.rules.hand_size or (7 if len(self.seats) == 2 else 5)) * len(self.seats)):
            seat = self.after(seat)
            self.hands[seat].append(self.stock.pop(0))
        buried = []
        while self.is_wild(self.stock[0]) or (self.rules.starter == "plain" and self.effect(self.stock[0])):
            buried.append(self.stock.pop(0))
        self.discards = [self.stock.pop(0)]
        self.suit = self.discards[0][-1]
        middle = len(self.stock) // 2
        self.stock[middle:middle] = buried

    def can_draw(self):
        return bool(self.stock) or (self.rules.reshuffle and len(self.discards) > 1)

    def draw(self, seat, count):
        for _ in range(count):
            if not self.can_draw():
                return
            if not self.stock:
                self.stock = self.shuffler.reshuffle(self.discards[:-1], seat, self.hands[seat])
                self.discards = self.discards[-1:]
            self.hands[seat].append(self.stock.pop(0))

    # A hand

    def after(self, seat):
        return (seat + self.direction) % len(self.seats)

    def team(self, seat):
        return [other for other in self.seats if other == seat or (self.rules.teams and other % 2 == seat % 2)]

    def ask(self, seat, moves):
        if self.moves == self.rules.max_moves:
            raise CutShort
        self.moves += 1
        return (yield seat, set(moves))

    def turn(self, seat):
        """Returns the card chosen, or "idle" for a bare pass, "paid" for a penalty taken and "drew" otherwise."""
        if self.penalty:
            move = yield from self.ask(seat, self.playable(seat, self.answers) | {"draw"})
            if move != "draw":
                return move
            self.draw(seat, self.penalty)
            self.penalty = 0
            return "paid"
        drawn = 0
        while True:
            moves = self.playable(seat, self.matches)
            if drawn and self.rules.drawn_card == "must_play" and self.hands[seat][-1] in moves:
                moves = {self.hands[seat][-1]}
            elif drawn == self.rules.max_draws:
                moves = moves & {self.hands[seat][-1]} | {"pass"}
            elif self.can_draw() and (self.rules.voluntary_draw or not moves):
                moves.add("draw")
            move = yield from self.ask(seat, moves or {"pass"})
            if move == "pass":
                return "drew" if drawn else "idle"
            if move != "draw":
                return move
            self.draw(seat, 1)
            drawn += 1
            if self.rules.drawn_card == "ends_turn":
                return "drew"

    def lay_down(self, seat, card):
        """Returns the cards played: this one, and the rest of its set."""
        played = []
        while card != "pass":
            self.hands[seat].remove(card)
            self.discards.append(card)
            self.suit = None if self.is_wild(card) else card[-1]
            played.append(card)
            if not self.rules.sets or self.is_wild(card) or not self.hands[seat]:
                break
            card = yield from self.ask(seat, self.playable(seat, lambda more: rank(more) == rank(played[0])) | {"pass"})
        return played

    def call(self, seat):
        left = len(self.hands[seat])
        if self.rules.last_card == "mau" and left <= 1:
            if (yield from self.ask(seat, {"call", "pass"})) == "pass":
                self.draw(seat, 1)
        elif self.rules.last_card == "catch" and left == 1:
            if (yield from self.ask(seat, {"call", "pass"})) == "call":
                return
            other = self.after(seat)
            while other != seat:
                if other not in self.team(seat) and (yield from self.ask(other, {"catch", "pass"})) == "catch":
                    self.draw(seat, 2)
                    return
                other = self.after(other)

    def take_effects(self, seat, cards):
        """Returns the seat whose turn is next."""
        skips, others = 0, len(self.seats) - 1
        for effect in map(self.effect, cards):
            if "reverse" in effect:
                self.direction = -self.direction
            self.penalty = 0 if "cancels" in effect else self.penalty + effect.get("draw", 0)
            if "again" in effect:
                skips += others
            elif "skip" in effect or ("reverse" in effect and len(self.seats) == 2):
                skips += 1
        for _ in range(min(skips, others)):
            seat = self.after(seat)
        return self.after(seat)

    def play_hand(self):
        """Returns the seat that went out, or None if the hand is blocked."""
        seat, idle_turns = self.take_effects(self.dealer, self.discards if self.rules.starter == "acts" else []), 0
        while idle_turns < len(self.seats):
            card = yield from self.turn(seat)
            idle_turns = idle_turns + 1 if card == "idle" else 0
            if card == "paid" and not self.rules.penalty_ends_turn:
                continue
            if card in ("idle", "paid", "drew"):
                seat = self.after(seat)
                continue
            played = yield from self.lay_down(seat, card)
            yield from self.call(seat)
            if not self.hands[seat]:
                return seat
            if self.is_wild(card):
                kept = [name for name, suit in SUITS.items() if suit in (self.rules.suits or "CDHS")]
                self.suit = SUITS[(yield from self.ask(seat, kept))]
            seat = self.take_effects(seat, played)
        if self.moves == self.rules.max_moves:
            raise CutShort
        return None

    # The game

    def score(self, out, cut_short):
        totals = [sum(self.points(card) for one in self.team(seat) for card in self.hands[one]) for seat in self.seats]
        winners = self.team(out) if out is not None else [seat for seat in self.seats if totals[seat] == min(totals)]
        if self.rules.scoring == "penalty":
            points = totals
        elif self.rules.teams:
            points = [
                (totals[self.after(seat)] - totals[seat] * (out is None)) * (seat in winners) for seat in self.seats
            ]
        else:
            points = [sum(total - totals[seat] for total in totals) * (seat in winners) for seat in self.seats]
        self.scores = [score + gain for score, gain in zip(self.scores, points, strict=True)]
        self.last_hand = SimpleNamespace(hands=self.hands, points=points, winners=winners, out=out, cut_short=cut_short)

    def play_game(self):
        while True:
            self.deal()
            try:
                self.score((yield from self.play_hand()), cut_short=False)
            except CutShort:
                self.score(None, cut_short=True)
            if self.rules.target is None:
                self.winners = self.last_hand.winners
                return
            if max(self.scores) >= self.rules.target:
                best = min(self.scores) if self.rules.scoring == "penalty" else max(self.scores)
                self.winners = [seat for seat in self.seats if self.scores[seat] == best]
                return
            self.dealer = (self.dealer + 1) % len(self.seats)
            self.hand_number += 1

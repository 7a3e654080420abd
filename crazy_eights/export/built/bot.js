var bot = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // web/bot/bot.mjs
  var bot_exports = {};
  __export(bot_exports, {
    ACTION_NAMES: () => ACTION_NAMES,
    Game: () => Game,
    ViewError: () => ViewError,
    describeRules: () => describeRules,
    legalMoves: () => legalMoves,
    loadBot: () => loadBot,
    observe: () => observe
  });

  // web/bot/arithmetic.mjs
  var clip = (number, least, most) => Math.min(Math.max(number, least), most);
  var range = (length) => [...Array(length).keys()];
  var ascending = (a, b) => a - b;
  var mean = (numbers) => sum(numbers) / numbers.length;
  var bestOf = (items, score) => items.reduce((best, each) => score(each) > score(best) ? each : best);
  function sum(numbers) {
    let total = 0;
    for (const number of numbers) total += number;
    return total;
  }
  function dot(numbers, weights) {
    let total = 0;
    for (let place = 0; place < numbers.length; place++) total += numbers[place] * weights[place];
    return total;
  }
  function addTo(numbers, others) {
    for (let place = 0; place < numbers.length; place++) numbers[place] += others[place];
    return numbers;
  }

  // crazy_eights/export/built/constants.mjs
  var JOKER = 52;
  var SUITS = "CDHS";
  var RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
  var MAX_PLAYERS = 7;
  var MAX_CARDS = 108;
  var CARD_PATTERN = "^(?!(?:ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|sota|caballo|rey)[cdhs]$|[cdhs](?:ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|sota|caballo|rey)$)(?:(a|2|3|4|5|6|7|8|9|10|j|q|k|ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|1|sota|caballo|rey|13|11|12|t|0)(?:of|de|-|-of-)?(c|d|h|s|♣|♦|♥|♠|♧|♢|♡|♤|clubs|club|diamonds|diamond|hearts|heart|spades|spade|bastos|basto|oros|oro|copas|copa|espadas|espada|❤)|(c|d|h|s|♣|♦|♥|♠|♧|♢|♡|♤|clubs|club|diamonds|diamond|hearts|heart|spades|spade|bastos|basto|oros|oro|copas|copa|espadas|espada|❤)(a|2|3|4|5|6|7|8|9|10|j|q|k|ace|jack|queen|king|one|two|three|four|five|six|seven|eight|nine|ten|1|sota|caballo|rey|13|11|12|t|0))$";
  var CARD_SPELLINGS = { "🃑": 0, "🃒": 1, "🃓": 2, "🃔": 3, "🃕": 4, "🃖": 5, "🃗": 6, "🃘": 7, "🃙": 8, "🃚": 9, "🃛": 10, "🃝": 11, "🃞": 12, "🃁": 13, "🃂": 14, "🃃": 15, "🃄": 16, "🃅": 17, "🃆": 18, "🃇": 19, "🃈": 20, "🃉": 21, "🃊": 22, "🃋": 23, "🃍": 24, "🃎": 25, "🂱": 26, "🂲": 27, "🂳": 28, "🂴": 29, "🂵": 30, "🂶": 31, "🂷": 32, "🂸": 33, "🂹": 34, "🂺": 35, "🂻": 36, "🂽": 37, "🂾": 38, "🂡": 39, "🂢": 40, "🂣": 41, "🂤": 42, "🂥": 43, "🂦": 44, "🂧": 45, "🂨": 46, "🂩": 47, "🂪": 48, "🂫": 49, "🂭": 50, "🂮": 51, "jk": 52, "joker": 52, "jokers": 52, "🃏": 52, "🂿": 52, "🃟": 52, "ac": 0, "2c": 1, "3c": 2, "4c": 3, "5c": 4, "6c": 5, "7c": 6, "8c": 7, "9c": 8, "10c": 9, "jc": 10, "qc": 11, "kc": 12, "ad": 13, "2d": 14, "3d": 15, "4d": 16, "5d": 17, "6d": 18, "7d": 19, "8d": 20, "9d": 21, "10d": 22, "jd": 23, "qd": 24, "kd": 25, "ah": 26, "2h": 27, "3h": 28, "4h": 29, "5h": 30, "6h": 31, "7h": 32, "8h": 33, "9h": 34, "10h": 35, "jh": 36, "qh": 37, "kh": 38, "as": 39, "2s": 40, "3s": 41, "4s": 42, "5s": 43, "6s": 44, "7s": 45, "8s": 46, "9s": 47, "10s": 48, "js": 49, "qs": 50, "ks": 51 };
  var RANK_SPELLINGS = { "aces": 0, "jacks": 10, "queens": 11, "kings": 12, "ones": 0, "twos": 1, "threes": 2, "fours": 3, "fives": 4, "sixes": 5, "sevens": 6, "eights": 7, "nines": 8, "tens": 9, "sotas": 9, "caballos": 10, "reys": 11, "a": 0, "2": 1, "3": 2, "4": 3, "5": 4, "6": 5, "7": 6, "8": 7, "9": 8, "10": 9, "j": 10, "q": 11, "k": 12, "ace": 0, "jack": 10, "queen": 11, "king": 12, "one": 0, "two": 1, "three": 2, "four": 3, "five": 4, "six": 5, "seven": 6, "eight": 7, "nine": 8, "ten": 9, "1": 0, "sota": 9, "caballo": 10, "rey": 11, "13": 12, "11": 10, "12": 11, "t": 9 };
  var SUIT_SPELLINGS = { "c": 0, "d": 1, "h": 2, "s": 3, "♣": 0, "♦": 1, "♥": 2, "♠": 3, "♧": 0, "♢": 1, "♡": 2, "♤": 3, "clubs": 0, "club": 0, "diamonds": 1, "diamond": 1, "hearts": 2, "heart": 2, "spades": 3, "spade": 3, "bastos": 0, "basto": 0, "oros": 1, "oro": 1, "copas": 2, "copa": 2, "espadas": 3, "espada": 3, "❤": 2 };
  var NAME_SUIT = 53;
  var DRAW = 57;
  var PASS = 58;
  var CALL = 59;
  var CATCH = 60;
  var ILLEGAL = -1e9;
  var DECKS = { "standard52": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "jokers54": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51, 52, 52], "piquet32": [0, 6, 7, 8, 9, 10, 11, 12, 13, 19, 20, 21, 22, 23, 24, 25, 26, 32, 33, 34, 35, 36, 37, 38, 39, 45, 46, 47, 48, 49, 50, 51], "spanish48": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50], "spanish40": [0, 1, 2, 3, 4, 5, 6, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 22, 23, 24, 26, 27, 28, 29, 30, 31, 32, 35, 36, 37, 39, 40, 41, 42, 43, 44, 45, 48, 49, 50] };
  var HOUSE_OPTIONS = ["sets", "starter", "drawn_card", "stacking", "penalty_ends_turn", "teams"];
  var JOKER_POINTS = 50;
  var MOST_POINTS = 1e3;
  var DRAW_BITS = 15;
  var COULD_SUIT = 0;
  var COULD_RANK = 4;
  var COULD_WILD = 17;
  var COULD_RECYCLED = 18;
  var LIKELY_SUIT = 19;
  var WANTED = 23;
  var LEFT = 27;
  var SURPRISES = 31;
  var HISTORY_SIZE = 32;
  var LARGEST_SET = 8;
  var STEERED = 2;
  var MOST_WANTED = 4;
  var DEALER_STREAM = -1;
  var POLICY_VERSION = 3;
  var RECORD_VERSION = 1;
  var RULES_VERSION = 1;
  var USUAL_VIEW_VERSION = 2;
  var VIEW_VERSION = 3;
  var MAX_EVENTS = 2e5;
  var MAX_PENALTY = 50;
  var MAX_RECORD_MOVES = 1e6;
  var MAX_SCORE = 2e6;
  var HEADER_KEY = "crazy_eights_policy";
  var CARELESS = { "easy": 0.95, "medium": 0.5, "hard": 0 };
  var LURE_OF_A_WILD = 3;
  var GRACE = 50;
  var LATE_FROM = 150;
  var LATER_EVERY = 50;
  var LATEST = 4;
  var FIRST_NETWORK = "suits_v1";
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var NAMES_BY_DECK = { "standard52": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "jokers54": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "piquet32": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "spanish48": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] }, "spanish40": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] } };
  var RULE_PHRASES = { "paragraphs": { "Deal": ["{players} players get {hand_size:cards} each from {decks:decks} of {deck_size}{kept}.", { "starter = acts": "If the card that starts the pile has an effect, it applies as if the dealer had just played it.", "starter = plain": "The pile never starts with a wild card or a card with an effect." }], "Teams": [{ "teams": "Two teams sit on alternate seats. Partners win or lose together, but do not see each other's cards." }], "Play": ["Match the suit or the rank of the top card.", "Every {wild_rank:rank}", { "jokers": "and joker" }, { "wild_on_wild": "is wild: play it on any card and name a suit.", "else": "is wild: play it on any card but a wild one and name a suit." }, { "sets": "After a card that is not wild, you may add more of its rank in the same turn. The last one gives the suit." }], "Draw": [{ "voluntary_draw": "You may draw even if you could play.", "else": "Draw only if you cannot play." }, { "drawn_card = must_play": "If {a_draw} brings a card that can be played, you must play it." }, { "drawn_card = ends_turn": "{a_draw:capital} takes one card and ends your turn; pass only if you can neither play nor draw.", "drawn_card = must_play and max_draws": "After drawing {max_draws:cards} that cannot be played, pass.", "max_draws": "After drawing {max_draws:cards}, play the card just drawn or pass.", "else": "There is no limit in a turn; pass only if you can neither play nor draw." }, { "reshuffle": "An empty stock is refilled from the discards.", "else": "An empty stock stays empty." }], "Effects": ["{action_cards:action_card}", { "sets and action_cards": "Every card of a set has its effect, in the order of play, but nobody is skipped twice." }, { "penalties": "{taking_a_penalty}{wild_answer}" }], "Last card": [{ "last_card = catch": "{left_with_one}, call it. If you stay silent, {catcher} may catch you, and you draw two.", "last_card = mau and sets": "{left_with_one} or none, call. If you stay silent, you draw one.", "last_card = mau": "Left with one card, and again on playing your last, call. If you stay silent, you draw one." }, { "not finish_on_special": "You cannot go out on a wild card or a card with an effect." }], "Score": [{ "teams": "The team of the first player out wins the hand; if nobody can go on, the team that holds fewer points wins it.", "else": "The first player out wins the hand; if nobody can go on, the fewest points in hand win it." }, { "house_rules = points": ["{own_values:own_value}", { "usual_ranks": "Otherwise {other_values:and}." }], "else": ["A wild {wild_rank:rank} counts {wild_points},", { "jokers": "a joker {joker_points}," }, { "ranks = J|Q|K": "a court card 10," }, { "ranks = A and not wild_rank = A and not deck = spanish.*": "an ace 1," }, "the rest their number."] }, { "scoring = penalty and teams": "Everyone is charged the points left in all the hands of their own team.", "teams": "Each winner scores the points that the other team holds, less their own team's only if nobody went out.", "scoring = penalty": "Everyone is charged the points left in their own hand.", "else": "The winner scores the points in each other hand, less any in their own." }, { "not target": "One hand decides the game.", "scoring = penalty": "Once a total reaches {target:thousands}, the lowest total wins the game.", "else": "Once a total reaches {target:thousands}, the highest total wins the game." }, "A hand is cut short, and scored as it stands, at move {max_moves:thousands}."] }, "kept": { "not whole_deck and jokers": ": the {ranks:rank:and} of {suits:suit:and}, and two jokers", "not whole_deck": ": the {ranks:rank:and} of {suits:suit:and}", "deck = jokers54": ", with two jokers in each deck", "deck = piquet32": ", from 7 up to ace", "deck = spanish48": ", Spanish suits, from 1 to 9 and sota, caballo and rey", "deck = spanish40": ", Spanish suits, from 1 to 7 and sota, caballo and rey" }, "action_card": "{these_cards} {does:and}.", "these_cards": { "whole_rank": "Any {rank:rank}", "else": "The {codes:card:or}" }, "does": [{ "draw": "makes the next player draw {draw:cards}" }, { "cancels": "cancels {answered}", "stacks and draw": "stacks on {answered}", "stacks and again": "puts off {answered}", "stacks": "passes on {answered}" }, { "reverse and not players = 2": "reverses the direction of play" }, { "again": "gives you another turn", "skip": "skips the next player", "reverse and players = 2": "skips the next player" }], "answered": { "stacking = any": "any penalty", "else": "a penalty from its own rank" }, "a_draw": { "penalties": "an ordinary draw", "else": "a draw" }, "taking_a_penalty": { "penalty_ends_turn": "Drawing a penalty ends your turn", "else": "After drawing a penalty you still have your turn" }, "wild_answer": { "not wild_answers": ", and a wild card is no answer to one.", "wild_on_wild": ".", "else": ", and a wild card is no answer on top of another." }, "left_with_one": { "sets": "If your set leaves you with one card", "else": "Left with one card" }, "catcher": { "teams": "an opponent", "else": "anyone" }, "own_value": "{these_cards} counts {points:thousands}.", "other_values": [{ "usual_ranks = wild": "a wild {wild_rank:rank} counts {wild_points}" }, { "usual_ranks = JK": "a joker counts {joker_points}" }, { "usual_ranks = J|Q|K": "a court card counts 10" }, { "usual_ranks = A and not deck = spanish.*": "an ace counts 1" }, { "usual_ranks = [0-9]+": "a number card counts its number", "usual_ranks = A and deck = spanish.*": "a number card counts its number" }], "cards": { "it = 1": "one card", "else": "{it} cards" }, "decks": { "it = 1": "one deck", "else": "two decks" } };
  var REASON_PHRASES = { "reason": { "lead and is_close": "It is too close to call between {best} and {other}: the difference is {lead} percentage points.", "is_close": ["{facts:sentence:capital}", "It is close between {best} and {other}."], "facts": "{facts:sentence:capital}", "lead": "No simple fact puts {best} ahead of {other}. The margin of {lead} percentage points comes from the playouts.", "else": "No simple fact puts {best} ahead of {other}; the choice comes from the play that follows." }, "sentence": { "kind = goes_out": "{subject} empties your hand.", "kind = calls": "Calling costs nothing, and silence can cost you cards.", "kind = catches": "Catching makes the silent player draw.", "kind = penalty": { "keeps_turn": "{subject} makes {who} draw {cards:number}{unless_answered}.", "else": "{subject} makes {who} draw {cards:number} and lose its turn{unless_answered}." }, "kind = plays_again": "{subject} gives you another turn, and you have a card to follow it.", "kind = holds_up": "{subject} keeps the turn from {who}, which has only {cards:cards}.", "kind = partner_plays": "{subject} keeps the turn in your team, with {who}, which has {cards:cards}.", "kind = partner_follows": "{subject} leaves {who}, of your team, a card to play {both_chances}.", "kind = stuck": { "named": "{who} has just named {named:suit}, so {pronoun:is_stuck}", "drew_turns_ago = 1": "{who} drew on {suit:suit} in its last turn, so {pronoun:is_stuck}", "drew_turns_ago": "{who} drew on {suit:suit} {drew_turns_ago:number} turns ago, so {pronoun:is_stuck}", "lacks": "{who} has no {suit:suit}, so {pronoun:is_stuck}", "cards_that_follow >= 0": "With {cards_that_follow:unseen} to fit, {who:is_stuck}", "else": "Going by what is known of its hand, {who:is_stuck}" }, "kind = danger": "{subject} lets someone go out before your next turn {both_chances}.", "kind = follows": "{subject} leaves you a plain card for your next turn {both_chances}.", "kind = saves_wild": { "last": "{subject} saves your {card:card} to go out on.", "best = draw|pass": "{subject} saves your {card:card} for later.", "else": "{subject} saves your {card:card} for when you are stuck." }, "kind = fewer_cards": "{subject} leaves you {cards:cards}, against {otherwise:number} {after}.", "kind = own_suit": "{subject} leaves {suit:suit} in play, with {cards:number} more in your hand; {after} it would be {other_suit:suit}, with {otherwise:number_or_none}.", "kind = sheds": { "fewest <= 3": "{subject} sheds {points} points rather than {otherwise}, with an opponent down to {fewest:cards}.", "else": "{subject} sheds {points} points rather than {otherwise}." }, "kind = rank": "{subject} gets rid of the card that is harder to match later: {card:card} has {unseen:unseen} of its rank, against {otherwise:number} for {other}." }, "subject": ["{best:doing}", { "also": "also" }], "after": { "other = (?!joker)[a-z]+": "after {other:doing}", "else": "after {other}" }, "doing": { "it = draw|pass|call|catch": "{it}ing", "it = joker.*": "playing the {it}", "it = [a-z]+": "naming {it}", "else": "playing {it}" }, "who": { "seat_name": "{seat_name}", "else": "seat {seat}" }, "unless_answered": { "answers >= 0.05": ", unless it has an answer, as it does {answers:tenths:often}" }, "both_chances": "{chance:tenths:often}, against {otherwise:tenths:often} {after}", "pronoun": "it", "is_stuck": { "chance >= 0.95": "{it} can hardly ever follow {best}, while {after} it {otherwise:tenths:instead}.", "else": "{chance:tenths:often} {it} cannot follow {best}, while {after} it {otherwise:tenths:instead}." }, "instead": { "it": "is stuck {it:often}", "else": "nearly always can" }, "often": { "it = 0": "hardly ever", "it = 1": "1 time in 10", "it = 10": "nearly always", "else": "{it} times in 10" }, "cards": { "it = 1": "one card", "else": "{it:number} cards" }, "unseen": { "it = 1": "one unseen card", "else": "{it:number} unseen cards" }, "number_or_none": { "it": "{it:number}", "else": "none" }, "number": { "it = 0": "no", "it = 1": "one", "it = 2": "two", "it = 3": "three", "it = 4": "four", "it = 5": "five", "it = 6": "six", "it = 7": "seven", "it = 8": "eight", "it = 9": "nine", "else": "{it}" } };
  var LAYOUT = { "hand": [0, 53], "discards": [53, 106], "recycled": [106, 159], "top_suit": [159, 163], "top_rank": [163, 177], "suit": [177, 181], "drawn_suit": [181, 185], "drawn_rank": [185, 199], "decision": [199, 203], "to_act": [203, 204], "turn": [204, 205], "reversed": [205, 206], "penalty": [206, 207], "draws": [207, 208], "passes": [208, 209], "stock_size": [209, 210], "hand_sizes": [210, 217], "scores": [217, 224], "points_to_go": [224, 231], "could_suit": [231, 255], "could_rank": [255, 333], "could_wild": [333, 339], "could_recycled": [339, 345], "likely_suit": [345, 369], "wanted": [369, 393], "left": [393, 417], "surprises": [417, 423], "effects": [423, 476], "copies": [476, 490], "wild_rank": [490, 503], "players": [503, 504], "wild_points": [504, 505], "wild_on_wild": [505, 506], "max_draws": [506, 507], "voluntary_draw": [507, 508], "reshuffle": [508, 509], "finish_on_special": [509, 510], "last_card": [510, 512], "penalty_scoring": [512, 513], "target": [513, 514] };
  var LAYOUTS = [{ "name": "v0", "size": 514, "shows_house_rules": false, "arrays": null, "style": { "by_choice": 507, "penalty": 206, "reshuffle": 508, "surprises": [417, 418, 419, 420, 421, 422], "held": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "wild": [490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502], "lateness": [203] } }, { "name": "v1", "size": 960, "shows_house_rules": true, "arrays": { "cards": { "start": 0, "rows": 53, "channels": 14 }, "suits": { "start": 742, "rows": 4, "channels": 21 }, "seats": { "start": 826, "rows": 7, "channels": 12 }, "table": { "start": 910, "rows": 1, "channels": 50 } }, "style": { "by_choice": 944, "penalty": 917, "reshuffle": 945, "surprises": [936], "held": [371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422], "wild": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "lateness": [] } }];
  var CHANNELS = { "cards": [["wild", 1, 1], ["points", 10, null], ["draw", 2, null], ["answers", 1, 1], ["skips", 1, 1], ["reverses", 1, 1], ["top", 1, 1], ["held", 1, 4], ["playable", 1, 1], ["unseen", 1, 4], ["out_of_stock", 1, 4], ["own_followers", 2, 32], ["unseen_followers", 8, 32], ["next_holds", 1, 4]], "suits": [["in_play", 1, 1], ["in_deck", 1, 1], ["held", 2, 26], ["unseen", 8, 26], ["own_bridges", 2, 26], ["unseen_bridges", 8, 156], ["next_holds", 2, 26], ["second_holds", 2, 26], ["previous_holds", 2, 26], ["next_could", 1, 1], ["second_could", 1, 1], ["previous_could", 1, 1], ["next_likely", 1, 1], ["second_likely", 1, 1], ["previous_likely", 1, 1], ["next_wanted", 4, 4], ["second_wanted", 4, 4], ["previous_wanted", 4, 4], ["next_left", 1, null], ["second_left", 1, null], ["previous_left", 1, null]], "seats": [["present", 1, 1], ["own_side", 1, 1], ["decides", 1, 1], ["has_turn", 1, 1], ["plays_next", 1, 1], ["cards", 4, null], ["one_card", 1, 1], ["could_wild", 1, 1], ["fresh", 1, 1], ["surprises", 1, null], ["score", 1, 1], ["points_to_go", 50, null]], "table": [["turn", 1, 1], ["suit", 1, 1], ["call", 1, 1], ["catch", 1, 1], ["set", 1, 1], ["can_play", 1, 1], ["wild_on_top", 1, 1], ["penalty", 4, null], ["reversing", 1, 1], ["set_size", 1, null], ["draws", 1, null], ["passes", 2, null], ["age", 150, null], ["stock", 10, null], ["stock_empty", 1, 1], ["discards", 20, null], ["face_down", 5, null], ["reshuffled", 1, 1], ["own_points", 50, null], ["unseen_points", 50, null], ["own_wilds", 1, null], ["unseen_wilds", 2, null], ["own_answers", 1, null], ["unseen_answers", 2, null], ["previous_cards", 4, null], ["fewest_cards", 4, null], ["surprises", 1, null], ["players", 2, null], ["two_players", 1, 1], ["teams", 1, 1], ["deck_size", 52, null], ["hand_size", 7, null], ["wild_on_wild", 1, 1], ["max_draws", 1, 1], ["voluntary_draw", 1, 1], ["reshuffle", 1, 1], ["finish_on_special", 1, 1], ["last_card_catch", 1, 1], ["last_card_mau", 1, 1], ["scoring_penalty", 1, 1], ["has_target", 1, 1], ["target", 1, null], ["max_moves", 1, null], ["sets", 1, 1], ["starter_acts", 1, 1], ["starter_plain", 1, 1], ["drawn_card_must_play", 1, 1], ["drawn_card_ends_turn", 1, 1], ["stacking_any", 1, 1], ["penalty_ends_turn", 1, 1]] };
  var DOUBT = 0.019999999552965164;
  var OBSERVATION_SIZE = 514;
  var EFFECT_BITS = { "stacks": 16, "cancels": 32, "skip": 64, "reverse": 128 };
  var OPTIONS = { "players": { "default": 2, "least": 2, "most": 7 }, "deck": { "default": "standard52", "choices": ["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] }, "ranks": { "default": null }, "suits": { "default": null }, "decks": { "default": null, "least": 1, "most": 2 }, "hand_size": { "default": null, "least": 1, "most": 108 }, "wild_rank": { "default": "8" }, "wild_points": { "default": 50, "least": 1, "most": 1e3 }, "wild_on_wild": { "default": true }, "max_draws": { "default": null, "least": 1, "most": 108 }, "voluntary_draw": { "default": true }, "reshuffle": { "default": false }, "effects": { "default": {} }, "finish_on_special": { "default": true }, "last_card": { "default": "none", "choices": ["none", "catch", "mau"] }, "scoring": { "default": "winner_collects", "choices": ["winner_collects", "penalty"] }, "target": { "default": null, "least": 1, "most": 1e6 }, "max_moves": { "default": 5e3, "least": 1, "most": 1e5 }, "sets": { "default": false }, "starter": { "default": "inert", "choices": ["inert", "acts", "plain"] }, "drawn_card": { "default": "may_play", "choices": ["may_play", "must_play", "ends_turn"] }, "stacking": { "default": "rank", "choices": ["rank", "any"] }, "penalty_ends_turn": { "default": true }, "teams": { "default": false }, "points": { "default": {} } };
  var PRESETS = { "classic": {}, "online": { "voluntary_draw": false, "reshuffle": true }, "mau_mau": { "deck": "piquet32", "wild_rank": "J", "wild_on_wild": false, "effects": { "7": { "draw": 2, "stacks": true }, "8": { "skip": true } }, "last_card": "mau" }, "switch": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "ocho_loco": { "deck": "spanish48" }, "ocho_loco_40": { "deck": "spanish40", "wild_rank": 10, "wild_points": 10 }, "draw_one": { "max_draws": 1 }, "reshuffle": { "reshuffle": true }, "action_cards": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "online_actions": { "effects": { "2": { "draw": 2 }, "J": { "skip": true }, "A": { "reverse": true } } }, "jokers_wild": { "deck": "jokers54", "effects": { "JK": { "draw": 4 } } }, "last_card": { "last_card": "catch" }, "penalty_scoring": { "scoring": "penalty", "target": 100 }, "big_table": { "players": 6, "decks": 2, "hand_size": 5 }, "pesten": { "deck": "jokers54", "hand_size": 7, "wild_rank": "J", "max_draws": 1, "reshuffle": true, "effects": { "2": { "draw": 2, "stacks": true }, "JK": { "draw": 5, "stacks": true }, "7": { "again": true }, "8": { "skip": true }, "A": { "reverse": true } }, "finish_on_special": false, "last_card": "catch", "starter": "acts", "stacking": "any", "penalty_ends_turn": false }, "sets": { "sets": true }, "partners": { "players": 4, "teams": true }, "tiny": { "ranks": [5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 2, "voluntary_draw": false }, "small": { "ranks": [4, 5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 3, "voluntary_draw": false }, "Crazy Eights": {}, "Black Jack": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "Single Draw": { "max_draws": 1 }, "Power Eights": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "Lowest Score Wins": { "scoring": "penalty", "target": 100 } };
  var DECISIONS = ["turn", "suit", "call", "catch", "set", "over"];
  var VIEW_FIELDS = ["version", "rules", "seat", "decision", "hand", "drawn", "draws", "top", "suit", "penalty", "direction", "earlier_in_set", "hand_sizes", "stock_size", "scores", "hand_number", "dealer", "starter", "events"];
  var EVENT_FIELDS = ["seat", "type", "card", "suit", "cards"];
  var EVENT_TYPES = ["play", "suit", "draw", "pass", "call", "catch", "penalty", "reshuffle"];

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => Math.floor(card / 13);
  var rankOf = (card) => card === JOKER ? 13 : card % 13;
  var codeOf = (card) => ACTION_NAMES[card];
  function cardsOf(copies) {
    const cards = [];
    for (const card of CARDS) for (let copy = 0; copy < copies[card]; copy++) cards.push(card);
    return cards;
  }
  function copiesOf(cards) {
    const copies = new Uint8Array(CARD_KINDS);
    for (const card of cards) copies[card] += 1;
    return copies;
  }
  var cardName = (card, deck) => NAMES_BY_DECK[deck].actions[card];
  var suitName = (suit, deck) => NAMES_BY_DECK[deck].actions[NAME_SUIT + suit];
  var rankName = (rank, deck) => NAMES_BY_DECK[deck].ranks[rank];
  function moveName(move, deck) {
    if (move.length > 1 && move.at(-1) === PASS) return `just ${moveName(move.slice(0, -1), deck)}`;
    return move.map((action) => NAMES_BY_DECK[deck].actions[action]).join(move[1] > JOKER ? " naming " : " then ");
  }

  // web/bot/history.mjs
  var COUNTING_COLUMNS = WANTED;
  var blankHistory = (size) => new Uint8ClampedArray(HISTORY_SIZE).fill(size, 0, COUNTING_COLUMNS);
  function couldBe(table, seat, card) {
    const row = table.history[seat];
    const could = table.rules.wild[card] ? row[COULD_WILD] : Math.min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]);
    return table.recycled[card] === table.rules.copies[card] ? Math.min(could, row[COULD_RECYCLED]) : could;
  }
  function noteCardTaken(table, seat) {
    for (let column = 0; column < COUNTING_COLUMNS; column++) table.history[seat][column] += 1;
  }
  function noteStuck({ rules, history, player, sizes, top, suit }, lastDrawn = false) {
    if (!rules.finish_on_special && sizes[player] === 1 + lastDrawn) return;
    const row = history[player];
    row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = row[WANTED + suit] = 0;
    if (!rules.wild[top]) row[COULD_RANK + rankOf(top)] = 0;
    if (rules.wild_on_wild || !rules.wild[top]) row[COULD_WILD] = 0;
  }
  function noteKept(table) {
    table.history[table.player][LIKELY_SUIT + table.suit] = 0;
  }
  function notePlay(table, card) {
    const row = table.history[table.player];
    let oldest = couldBe(table, table.player, card);
    if (oldest === 0) {
      oldest = table.sizes[table.player];
      row[SURPRISES] += 1;
    }
    for (let column = 0; column < COUNTING_COLUMNS; column++) if (row[column] >= oldest) row[column] -= 1;
    if (table.draws || table.penalty) return;
    if (table.rules.wild[card]) {
      row[LIKELY_SUIT + table.suit] = row[WANTED + table.suit] = 0;
      return;
    }
    const suit = suitOf(card);
    row[LEFT + suit] = 0;
    row[WANTED + suit] -= 1;
    if (suit !== table.suit) {
      row[WANTED + suit] = Math.max(row[WANTED + suit], STEERED);
      row[LEFT + table.suit] += 1;
    }
  }
  function noteNamed(table) {
    table.history[table.player][WANTED + table.suit] = MOST_WANTED;
  }
  function noteReshuffle(table) {
    for (const row of table.history) row[COULD_RECYCLED] = 0;
  }

  // web/bot/rng.mjs
  var GAMMA = 0x9e3779b97f4a7c15n;
  var wrap = (number) => BigInt.asUintN(64, number);
  function mix(z) {
    z = wrap((z ^ z >> 30n) * 0xbf58476d1ce4e5b9n);
    z = wrap((z ^ z >> 27n) * 0x94d049bb133111ebn);
    return z ^ z >> 31n;
  }
  var Stream = class {
    #state;
    constructor(seed, purpose) {
      this.#state = mix(wrap(mix(wrap(BigInt(seed) + GAMMA)) + BigInt(purpose)));
    }
    /** A whole number from 0 to `limit` - 1. */
    below(limit) {
      this.#state = wrap(this.#state + GAMMA);
      return Number((mix(this.#state) >> 32n) * BigInt(limit) >> 32n);
    }
  };
  var FastStream = class {
    #state;
    constructor(seed) {
      this.#state = seed;
    }
    /** From 0 to 1. */
    random() {
      this.#state = this.#state + 2654435769 | 0;
      let mixed = Math.imul(this.#state ^ this.#state >>> 16, 2246822507);
      mixed = Math.imul(mixed ^ mixed >>> 13, 3266489909);
      return ((mixed ^ mixed >>> 16) >>> 0) / 2 ** 32;
    }
    below(limit) {
      return Math.floor(this.random() * limit);
    }
  };
  function shuffled(given, stream) {
    const cards = [...given];
    for (let last = cards.length - 1; last > 0; last--) {
      const other = stream.below(last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }

  // web/bot/determinizations.mjs
  var RULED_OUT = 2e-3;
  var UNLIKELY = 0.3;
  var EACH_WANTED = 0.3;
  var EACH_LEFT = 0.75;
  function unseenCards({ table, hand }) {
    const held = copiesOf(hand);
    return cardsOf(table.rules.copies.map((copies, card) => copies - held[card] - table.pile[card]));
  }
  function determinize(position, count) {
    const { table, seat, hand } = position;
    const stream = new FastStream(1);
    const unseen = unseenCards(position);
    const slots = slotsOf(position, unseen);
    return Array.from({ length: count }, (_, seed) => {
      const hands = table.sizes.map((_2, each) => each === seat ? hand : []);
      const free = unseen.map(() => 1);
      for (const slot of slots) {
        const place = pickFree(slot.weights, free, stream);
        free[place] = 0;
        hands[slot.seat].push(unseen[place]);
      }
      const rest = unseen.filter((_2, place) => free[place]);
      const stock = shuffled(rest, stream).slice(0, table.stockSize);
      return { hands: hands.map((cards) => cards.sort(ascending)), stock, seed };
    });
  }
  function slotsOf({ table, seat: observer }, unseen) {
    const reshuffled = table.recycled.some(Boolean);
    const isRecycled = unseen.map((card, place) => place - unseen.indexOf(card) < table.recycled[card]);
    const slots = table.sizes.flatMap(
      (size, seat) => Array.from({ length: seat === observer ? 0 : size }, (_, age) => {
        const isFresh = age < table.history[seat][COULD_RECYCLED];
        const fitsShuffle = (place) => !reshuffled || isRecycled[place] === isFresh;
        const weights = unseen.map(
          (card, place) => likelihood(table, seat, card, age) * (fitsShuffle(place) || RULED_OUT)
        );
        return { seat, weights, choice: sum(weights) };
      })
    );
    return slots.sort((a, b) => a.choice - b.choice);
  }
  function likelihood(table, seat, card, age) {
    if (couldBe(table, seat, card) <= age) return RULED_OUT;
    if (table.rules.wild[card]) return 1;
    const [row, suit] = [table.history[seat], suitOf(card)];
    const doubt = row[LIKELY_SUIT + suit] <= age ? UNLIKELY : 1;
    return doubt * (1 + EACH_WANTED * row[WANTED + suit]) * EACH_LEFT ** Math.min(row[LEFT + suit], 2);
  }
  function pickFree(weights, free, stream) {
    let left = 0;
    for (let place = 0; place < free.length; place++) left += weights[place] * free[place];
    left *= stream.random();
    for (let place = 0; place < free.length; place++) if ((left -= weights[place] * free[place]) < 0) return place;
    return free.lastIndexOf(1);
  }

  // web/bot/fields.mjs
  var ViewError = class extends Error {
    constructor(field, problem) {
      super(`${field}: ${problem}`);
      this.name = "ViewError";
      this.field = field;
    }
  };
  function refuse(field, problem) {
    throw new ViewError(field, problem);
  }
  function expected(field, what, value) {
    const problem = value === void 0 ? "is missing" : `should be ${what}, not ${quote(value)}`;
    throw Object.assign(new ViewError(field, problem), { expected: what });
  }
  function quote(value) {
    if (Array.isArray(value)) return "a list";
    if (isObject(value)) return "an object";
    return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
  }
  var isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  var isNone = (value) => value == null || typeof value === "string" && /^\s*(none|null)\s*$/i.test(value);
  var bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  function spelt(name, choices) {
    return choices.includes(name) ? name : choices.find((choice) => bare(choice) === bare(name));
  }
  function readChoice(value, field, choices) {
    return typeof value === "string" && spelt(value, choices) || expected(field, `one of ${choices.join(", ")}`, value);
  }
  function readWhole(value, field, least, most) {
    const number = typeof value === "string" && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value;
    if (!Number.isInteger(number) || number < least || number > most) {
      expected(field, `a whole number from ${least} to ${most}`, value);
    }
    return number;
  }
  var readSize = (value, field) => readWhole(value, field, 0, MAX_CARDS);
  var readSeat = (value, field, rules) => readWhole(value, field, 0, rules.players - 1);
  function readFlag(value, field) {
    if (value === true || value === "true") return true;
    if (value === false || value === "false") return false;
    return expected(field, "true or false", value);
  }
  function readList(value, field, longest, readItem) {
    if (!Array.isArray(value)) expected(field, "a list", value);
    if (value.length > longest) refuse(field, `has ${value.length} items; the limit is ${longest}`);
    return Array.from(value, (item, place) => readItem(item, `${field}.${place}`));
  }
  function readObject(value, field, names) {
    if (!isObject(value)) expected(field || "view", "an object", value);
    const read = {};
    for (const key of Object.keys(value)) {
      if (value[key] === void 0) continue;
      const name = spelt(key, names);
      if (!name || name in read) {
        const problem = name ? "is given twice" : `is not supported; choose from ${names.join(", ")}`;
        refuse(field ? `${field}.${key}` : key, problem);
      }
      read[name] = value[key];
    }
    return read;
  }
  function parsed(given, field) {
    try {
      return typeof given === "string" ? JSON.parse(given.replace(/^\ufeff/, "")) : given;
    } catch (error) {
      return refuse(field, `is not valid JSON (${error.message.replace(/\s+/g, " ")})`);
    }
  }
  function readVersion(value, field, supported) {
    if (readWhole(value, field, 1, Number.MAX_SAFE_INTEGER) > supported) {
      const problem = `${value} is newer than the version ${supported} that this bundle reads; export a new bundle`;
      throw Object.assign(new ViewError(field, problem), { isNewer: true });
    }
  }
  function plain(text) {
    const folded = typeof text === "string" ? text.normalize("NFKC").toLowerCase() : "";
    return folded.replace(/[\s_\ufe0e\ufe0f]/g, "");
  }
  var lookUp = (spellings, name) => Object.hasOwn(spellings, name) ? spellings[name] : void 0;
  var findSuit = (text) => lookUp(SUIT_SPELLINGS, plain(text));
  var findRank = (rank) => lookUp(RANK_SPELLINGS, plain(typeof rank === "number" ? String(rank) : rank));
  function findCard(text) {
    const name = plain(text);
    const parts = !Object.hasOwn(CARD_SPELLINGS, name) && name.match(CARD_PATTERN);
    if (!parts) return lookUp(CARD_SPELLINGS, name);
    return 13 * SUIT_SPELLINGS[parts[2] ?? parts[3]] + (RANK_SPELLINGS[parts[1] ?? parts[4]] ?? 9);
  }
  function findAction(move) {
    if (typeof move === "number") return move in ACTION_NAMES ? move : void 0;
    const [named, suit] = [ACTION_NAMES.indexOf(move?.trim?.().toLowerCase()), findSuit(move)];
    return named >= 0 ? named : suit === void 0 ? findCard(move) : NAME_SUIT + suit;
  }
  function findCardAndSuit(move) {
    const parts = /^(.+?)\s*(?:\snaming\s|→|->|[\s:])\s*(\S+)$/i.exec(move?.trim?.().slice(0, 100) ?? "");
    const [card, suit] = [findCard(parts?.[1]), findSuit(parts?.[2])];
    return card === void 0 || suit === void 0 ? void 0 : [card, NAME_SUIT + suit];
  }
  var readRank = (text, field) => findRank(text) ?? expected(field, `one of ${RANKS.join(", ")}`, text);
  var readCard = (text, field) => findCard(text) ?? expected(field, 'a card such as "8H" or "10S"', text);
  var readSuit = (text, field) => findSuit(text) ?? expected(field, "C, D, H or S", text);
  var wordsOf = (text) => text.split(/[,;\s]+/).filter(Boolean);
  var unbracketed = (text) => text.trim().replace(/^[[(]+|[\])]+$/g, "");
  var splitNumbers = (numbers) => typeof numbers === "string" ? wordsOf(unbracketed(numbers)) : numbers;
  function splitCards(cards, field) {
    if (typeof cards !== "string") {
      return Array.isArray(cards) && cards.length <= MAX_CARDS ? cards : expected(field, "a list of cards", cards);
    }
    const found = [];
    for (const words of unbracketed(cards).split(/[,;]/).map(wordsOf)) {
      while (words.length && found.length <= MAX_CARDS) {
        const length = [3, 2].find((each) => findCard(words.slice(0, each).join(" ")) !== void 0) ?? 1;
        found.push(words.splice(0, length).join(" "));
      }
    }
    return splitCards(found, field);
  }
  function splitSuits(suits) {
    if (isNone(suits)) return [];
    if (typeof suits !== "string") return Array.isArray(suits) ? suits : [suits];
    const words = wordsOf(unbracketed(suits).replace(/[\ufe0e\ufe0f]/g, "")).filter((word) => !/^and$/i.test(word));
    return words.flatMap((word) => [...word].every((each) => findSuit(each) !== void 0) ? [...word] : word);
  }
  function splitBySeat(given, field) {
    if (Array.isArray(given) || isObject(given)) return Object.entries(given);
    const [first, ...parts] = typeof given === "string" ? given.split(/(?:seat\s*)?(\d+)\s*[:=]/i) : ["?"];
    if (first.trim()) expected(field, "an object or a list by seat", given);
    return parts.flatMap((part, place) => place % 2 ? [] : [[part, parts[place + 1]]]);
  }

  // web/bot/rules.mjs
  var RULES_KEYS = [...Object.keys(OPTIONS), "preset", "presets", "version", "description"];
  var EFFECT_FLAGS = ["stacks", "cancels", "skip", "reverse", "again"];
  var NO_EFFECT = { draw: 0, stacks: false, cancels: false, skip: false, reverse: false, again: false };
  var ENTRY_READERS = { effects: readEffect, points: readPoints };
  function readRules(source, changes = {}) {
    const rules = Object.assign(readOptions(source), changes);
    rules.decks ??= rules.players <= 5 ? 1 : 2;
    rules.hand_size ??= rules.players === 2 ? 7 : 5;
    const deckRanks = RANKS.filter((_, rank) => DECKS[rules.deck].includes(rank));
    const absent = rules.ranks?.find((rank) => !deckRanks.includes(rank));
    if (absent) refuse("rules.ranks", `deck ${rules.deck} has no ${absent}`);
    if (rules.ranks?.length === deckRanks.length) rules.ranks = null;
    rules.suits ??= [...SUITS];
    const isKept = (card) => card === JOKER || rules.suits.includes(SUITS[suitOf(card)]) && (rules.ranks ?? RANKS).includes(RANKS[rankOf(card)]);
    rules.cards = [];
    for (const card of DECKS[rules.deck].filter(isKept))
      for (let copy = 0; copy < rules.decks; copy++) rules.cards.push(card);
    rules.copies = copiesOf(rules.cards);
    rules.wild = CARDS.map((card) => card === JOKER || RANKS[rankOf(card)] === rules.wild_rank);
    rules.effect = CARDS.map((card) => rules.copies[card] && entryOf(card, rules.effects) || NO_EFFECT);
    rules.sides = rules.teams ? 2 : rules.players;
    refuseContradictions(rules);
    for (const name of idleOptionsOf(rules)) rules[name] = OPTIONS[name].default;
    settleWildPoints(rules);
    rules.house_rules = houseRulesOf(rules);
    return rules;
  }
  function entryOf(card, entries) {
    return codeOf(card) in entries ? entries[codeOf(card)] : entries[RANKS[rankOf(card)]];
  }
  var isSpecial = (rules, card) => rules.wild[card] || rules.effect[card] !== NO_EFFECT;
  var cannotStart = (rules, card) => rules.starter === "plain" ? isSpecial(rules, card) : rules.wild[card];
  var pointsOf = (rules, card) => entryOf(card, rules.points) ?? usualPoints(rules, card);
  var ownPoints = (rules, card) => pointsOf(rules, card) === usualPoints(rules, card) ? null : pointsOf(rules, card);
  function usualPoints(rules, card) {
    if (card === JOKER) return JOKER_POINTS;
    return rules.wild[card] ? rules.wild_points : Math.min(rankOf(card) + 1, 10);
  }
  function idleOptionsOf(rules) {
    const having = (test) => CARDS.filter((card) => rules.effect[card] !== NO_EFFECT && test(rules.effect[card]));
    const [draws, answers2] = [having(({ draw }) => draw), having(({ stacks, cancels }) => stacks || cancels)];
    const isWild2 = (card) => rules.wild[card];
    const ofOneRank = new Set([...draws, ...answers2].map(rankOf)).size === 1 && !answers2.some(isWild2);
    const drawsUntilOneFits = !rules.voluntary_draw && !rules.max_draws && rules.finish_on_special;
    const isIdle = {
      max_draws: rules.drawn_card === "ends_turn",
      starter: having(Boolean).every(isWild2),
      drawn_card: rules.drawn_card === "must_play" && drawsUntilOneFits,
      stacking: !draws.length || !answers2.length || ofOneRank,
      penalty_ends_turn: !draws.length
    };
    return Object.keys(isIdle).filter((name) => isIdle[name]);
  }
  function settleWildPoints(rules) {
    const cards = rules.cards.filter((card) => card !== JOKER && rules.wild[card]);
    const points = cards.map((card) => pointsOf(rules, card));
    const often = (value) => points.filter((other) => other === value).length;
    rules.wild_points = points.reduce((mode, value) => often(value) > often(mode) ? value : mode);
    const odd = cards.flatMap((card, at) => pointsOf(rules, card) === points[at] ? [] : [[codeOf(card), points[at]]]);
    rules.points = { ...rules.points, ...Object.fromEntries(odd) };
  }
  function houseRulesOf(rules) {
    const names = HOUSE_OPTIONS.filter((name) => rules[name] !== OPTIONS[name].default);
    if (rules.effect.some(({ again }) => again)) names.push("again");
    if (rules.cards.some((card) => ownPoints(rules, card))) names.push("points");
    return names;
  }
  function refuseContradictions(rules) {
    const inDeck = (key) => rules.cards.some((card) => key === codeOf(card) || key === RANKS[rankOf(card)]);
    if (!inDeck(rules.wild_rank)) refuse("rules.wild_rank", `deck ${rules.deck} has no ${rules.wild_rank}`);
    for (const [key, effect] of Object.entries(rules.effects)) {
      if (effect && !inDeck(key)) refuse(`rules.effects.${key}`, `deck ${rules.deck} has no ${key}`);
    }
    if (rules.teams && ![4, 6].includes(rules.players)) {
      refuse("rules.teams", `needs 4 or 6 players, not ${rules.players}`);
    }
    const needed = rules.players * rules.hand_size + rules.cards.filter((card) => cannotStart(rules, card)).length + 1;
    if (rules.cards.length < needed) {
      refuse("rules.hand_size", `${rules.players} players need ${needed} cards, but there are ${rules.cards.length}`);
    }
  }
  function readOptions(source) {
    const options = Object.fromEntries(Object.entries(OPTIONS).map(([name, option]) => [name, option.default]));
    for (const layer of layersOf(source)) {
      for (const name in layer) {
        const value = layer[name];
        if (!(name in ENTRY_READERS)) options[name] = readOption(name, value);
        else options[name] = isNone(value) ? {} : { ...options[name], ...readCardTable(name, value) };
      }
    }
    return options;
  }
  function layersOf(source) {
    if (typeof source === "string") return presetLayers(source, "rules");
    if (!isObject(source)) expected("rules", "preset names or an object of options", source);
    if (source.version !== void 0) readVersion(source.version, "rules.version", RULES_VERSION);
    const { preset, presets, version, description, ...own } = readObject(source, "rules", RULES_KEYS);
    if (preset !== void 0 && presets !== void 0) refuse("rules.presets", "give preset or presets, not both");
    const names = preset ?? presets;
    return [...isNone(names) ? [] : presetLayers(names, preset ? "rules.preset" : "rules.presets"), own];
  }
  function presetLayers(names, field) {
    return [names].flat().flatMap((name) => typeof name === "string" ? name.split(/[+,]/) : [name]).map((name) => PRESETS[readChoice(name, field, Object.keys(PRESETS))]);
  }
  function readOption(name, value) {
    const option = OPTIONS[name];
    const field = `rules.${name}`;
    if (name === "wild_rank") return RANKS[readRank(value, field)];
    if (name === "ranks") return readKept(value, field, readRank, RANKS, 1, splitNumbers);
    if (name === "suits") return readKept(value, field, readSuit, SUITS, 2, splitSuits);
    if (name === "last_card" && (value === null || value === false)) return "none";
    if (option.choices) return readChoice(value, field, option.choices);
    if (typeof option.default === "boolean") return readFlag(value, field);
    return option.default === null && isNone(value) ? null : readWhole(value, field, option.least, option.most);
  }
  function readKept(value, field, readOne, names, fewest, split2) {
    if (isNone(value) || typeof value === "string" && /^\s*all\s*$/i.test(value)) return null;
    const places = readList(split2(value), field, names.length, readOne);
    const kept2 = [...names].filter((_, place) => places.includes(place));
    if (kept2.length < places.length) refuse(field, "has one twice");
    if (kept2.length < fewest) refuse(field, `needs at least ${fewest}`);
    return kept2;
  }
  function readCardTable(name, entries) {
    const example = name === "points" ? '{"A": 15}' : '{"J": {"skip": true}}';
    if (!isObject(entries)) expected(`rules.${name}`, `an object such as ${example}`, entries);
    const table = {};
    for (const [typed, entry] of Object.entries(entries)) {
      const field = `rules.${name}.${typed}`;
      const key = RANKS[findRank(typed)] ?? codeOf(findCard(typed)) ?? refuse(field, "is neither a rank nor a card");
      if (key in table) refuse(field, "is given twice");
      table[key] = isNone(entry) ? null : ENTRY_READERS[name](entry, field);
    }
    return table;
  }
  function readPoints(entry, field) {
    return readWhole(entry, field, 1, MOST_POINTS);
  }
  function readEffect(entry, field) {
    const given = readObject(typeof entry === "string" ? { [entry]: true } : entry, field, ["draw", ...EFFECT_FLAGS]);
    const effect = { draw: readWhole(given.draw ?? 0, `${field}.draw`, 0, MAX_PENALTY) };
    for (const flag of EFFECT_FLAGS) effect[flag] = readFlag(given[flag] ?? false, `${field}.${flag}`);
    const others = ["skip", "reverse", "cancels", "again"].filter((flag) => effect[flag]);
    if (effect.draw && others.length) refuse(field, `draw cannot go together with ${others.join(" or ")} on one card`);
    return Object.values(effect).some(Boolean) ? effect : null;
  }

  // web/bot/legal.mjs
  var OTHER_DECISIONS = {
    call: [PASS, CALL],
    catch: [PASS, CATCH],
    over: []
  };
  var cardsToDraw = (table) => table.stockSize + (table.rules.reshuffle ? table.pileSize + table.faceDown - 1 : 0);
  var canDraw = (table) => cardsToDraw(table) > 0;
  var hasDrawnEnough = (table) => table.draws >= (table.rules.max_draws ?? Infinity);
  var suitIsOpen = (table) => table.decision !== "turn" && table.rules.wild[table.top];
  function matches(rules, top, suit, card) {
    if (rules.wild[card]) return rules.wild_on_wild || !rules.wild[top];
    return suitOf(card) === suit || rankOf(card) === rankOf(top);
  }
  function answers(rules, top, card) {
    const { stacks, cancels } = rules.effect[card];
    if (!stacks && !cancels) return false;
    if (rules.stacking === "any") return !rules.wild[card] || rules.wild_on_wild || !rules.wild[top];
    return !rules.wild[card] && rankOf(card) === rankOf(top);
  }
  function isPlayable({ rules, decision, top, suit, penalty, sizes, player }, card) {
    if (!rules.finish_on_special && sizes[player] === 1 && isSpecial(rules, card)) return false;
    if (decision === "set") return rankOf(card) === rankOf(top);
    return penalty ? answers(rules, top, card) : matches(rules, top, suit, card);
  }
  function legalActions(table, hand, drawn) {
    if (table.decision === "suit") return table.rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
    if (table.decision in OTHER_DECISIONS) return [...OTHER_DECISIONS[table.decision]];
    const cards = hand.filter((card, place) => card !== hand[place - 1] && isPlayable(table, card));
    if (table.decision === "set") return [...cards, PASS];
    if (table.penalty) return [...cards, DRAW];
    if (table.rules.drawn_card === "must_play" && table.draws && cards.includes(drawn)) return [drawn];
    if (hasDrawnEnough(table)) return cards.includes(drawn) ? [drawn, PASS] : [PASS];
    if (canDraw(table)) return table.rules.voluntary_draw || !cards.length ? [...cards, DRAW] : cards;
    return cards.length ? cards : [PASS];
  }

  // web/bot/turns.mjs
  var arePartners = (rules, seat, other) => (seat - other) % rules.sides === 0;
  function seatsSkipped({ effect, players }, card) {
    const { again, skip, reverse } = effect[card];
    return again ? players - 1 : Number(skip || reverse && players === 2);
  }
  function effectOfTurn({ rules, setCards, top, direction, penalty }) {
    let skips = 0;
    for (const card of [...setCards, top]) {
      const { reverse, cancels, draw } = rules.effect[card];
      if (reverse) direction = -direction;
      skips += seatsSkipped(rules, card);
      penalty = cancels ? 0 : penalty + draw;
    }
    return { direction, skips: Math.min(skips, rules.players - 1), penalty };
  }

  // web/bot/moves.mjs
  var GOES_OUT = "out";
  var cardsIn = (move) => move.filter((action) => action <= JOKER);
  var namingIn = ([, second]) => second >= NAME_SUIT && second < DRAW ? second : void 0;
  var startsASet = (rules, action) => rules.sets && action <= JOKER && !rules.wild[action];
  function movesOf(position) {
    const seen = /* @__PURE__ */ new Set();
    function setsFrom(cards) {
      if (seen.has(kindOf(cards, position))) return [];
      seen.add(kindOf(cards, position));
      const open = inSet(position, cards);
      return open ? open.legal.flatMap((next) => next === PASS ? [[...cards, PASS]] : setsFrom([...cards, next])) : [cards];
    }
    const { rules } = position.table;
    return position.legal.flatMap(
      (action) => startsASet(rules, action) ? setsFrom([action]) : withSuits(position, action)
    );
  }
  function withSuits({ table: { rules }, hand, namings }, action) {
    if (!rules.wild[action] || hand.length === 1) return [[action]];
    const usual = rules.suits.map((suit) => NAME_SUIT + SUITS.indexOf(suit));
    return [...namings?.get(action)?.keys() ?? usual].map((naming) => [action, naming]);
  }
  function kindOf(move, { table, hand }) {
    const [{ rules }, [action, naming]] = [table, move];
    if (rules.wild[action])
      return JSON.stringify([rankOf(action), rules.effect[action], pointsOf(rules, action), naming]);
    if (!startsASet(rules, action)) return String(action);
    const cards = cardsIn(move);
    if (cards.length === hand.length) return GOES_OUT;
    const all = table.decision === "set" ? [...table.setCards, table.top, ...cards] : cards;
    const effect = effectOfTurn({ ...table, setCards: all.slice(0, -1), top: all.at(-1) });
    return JSON.stringify([cards.at(-1), effect, cards.sort(ascending)]);
  }
  function makeWhole(move, table, apply) {
    const naming = namingIn(move);
    for (const action of naming ? cardsIn(move) : move) apply(action);
    if (table.decision === "set") apply(PASS);
    if (table.decision === "call") apply(CALL);
    if (table.decision === "suit" && naming) apply(naming);
  }
  function policysMove(judge, position) {
    const { best, scores } = judge.weigh(position);
    const { sets, target } = position.table.rules;
    const winning = sets && !target && movesOf(position).find((move) => kindOf(move, position) === GOES_OUT);
    return { move: winning || completedByPolicy(judge, position, best), scores };
  }
  function completedByPolicy(judge, position, action) {
    const moves = withSuits(position, action);
    if (moves.length > 1) return [action, judge.weigh(beforeNaming(position, moves)).best];
    const [move] = moves;
    if (!startsASet(position.table.rules, action)) return move;
    for (let open; open = inSet(position, move); ) move.push(judge.weigh(open).best);
    return move;
  }
  function beforeNaming(position, moves) {
    const [[card]] = moves;
    return { ...position, ...afterMove(position, [card]), drawn: null, legal: moves.map(([, naming]) => naming) };
  }
  function inSet(position, actions) {
    const [table, hand] = [position.table.clone(), kept(position.hand, actions)];
    for (const action of actions) table.move(action);
    const legal = table.decision === "set" ? legalActions(table, hand, null) : [];
    return legal.length > 1 ? { ...position, table, hand, drawn: null, legal } : null;
  }
  function afterMove({ table: before, hand }, move) {
    const table = before.clone();
    makeWhole(move, table, (each) => table.move(each));
    return { table, hand: kept(hand, move) };
  }
  function kept(hand, move) {
    return cardsIn(move).reduce((cards, card) => cards.filter((_, place) => place !== cards.indexOf(card)), hand);
  }

  // web/bot/scoring.mjs
  var handTotal = (rules, cards) => sum(cards.map((card) => pointsOf(rules, card)));
  var seatsWith = (totals2, best) => range(totals2.length).filter((seat) => totals2[seat] === best);
  function scoreHand({ rules, ending, turn }, hands, before) {
    const { sides, target } = rules;
    const totals2 = Array(sides).fill(0);
    hands.forEach((cards, seat) => totals2[seat % sides] += handTotal(rules, cards));
    if (ending === "went_out" && rules.scoring !== "penalty") totals2[turn % sides] = 0;
    const own = hands.map((_, seat) => totals2[seat % sides]);
    const winningSides = ending === "went_out" ? [turn % sides] : seatsWith(totals2, Math.min(...totals2));
    const winners = range(hands.length).filter((seat) => winningSides.includes(seat % sides));
    const collected = (total, seat) => winners.includes(seat) ? sum(totals2) - sides * total : 0;
    const points = rules.scoring === "penalty" ? own : own.map(collected);
    const scores = before.map((score, seat) => score + points[seat]);
    const leaders = seatsWith(scores, (rules.scoring === "penalty" ? Math.min : Math.max)(...scores));
    const gameWinners = !target ? [...winners] : Math.max(...scores) >= target ? leaders : [];
    return { points, winners, scores, gameWinners };
  }
  var winShare = (winners, { players, sides }, seat) => winners.includes(seat) ? players / sides / winners.length : 0;

  // web/bot/facts.mjs
  var CLEAR_GAP = 0.1;
  var TELLING_EVIDENCE = 0.05;
  var POINTS_WORTH_SHEDDING = 5;
  function factsFor(position, best, other, deals, prospects) {
    if (best[0] <= JOKER && cardsIn(best).length === position.hand.length) return [{ kind: "goes_out" }];
    if (best[0] === CALL || best[0] === CATCH) return [{ kind: best[0] === CALL ? "calls" : "catches" }];
    const results = [best, other].map((move) => whereItLeads(position, move));
    const weighed = [...ofTheNextTurn(position, ...results, deals), ...ofTheHand(position, ...results)];
    const facts = weighed.sort(([a], [b]) => b - a).map(([, fact]) => fact);
    return facts.length || !prospects || best[0] >= DRAW || other[0] >= DRAW ? facts : [...ofTheLookahead(...prospects)];
  }
  function* ofTheLookahead(best, other) {
    if (other.danger - best.danger >= CLEAR_GAP) yield { kind: "danger", chance: best.danger, otherwise: other.danger };
    if (best.follows - other.follows >= CLEAR_GAP)
      yield { kind: "follows", chance: best.follows, otherwise: other.follows };
  }
  function whereItLeads(position, move) {
    const parts = { move, action: move[0], naming: namingIn(move), cards: cardsIn(move) };
    if (move[0] >= DRAW && position.table.decision !== "set") return { ...parts, kept: position.hand, table: null };
    const { table, hand: kept2 } = afterMove(position, move);
    return { ...parts, kept: kept2, table: table.decision === "turn" ? table : null };
  }
  var isOpponent = ({ table, seat }, other) => !arePartners(table.rules, seat, other);
  var stuckShare = (table, deals) => mean(deals.map(({ hands }) => !hands[table.player].some((card) => isPlayable(table, card))));
  function* ofTheNextTurn(position, { table, kept: kept2 }, { table: otherwise }, deals) {
    if (!table) return;
    const [seat, rival, { sizes }] = [table.player, otherwise?.player, position.table];
    if (table.penalty > (otherwise?.penalty ?? 0)) {
      const cards = Math.min(table.penalty, cardsToDraw(table));
      if (!cards || !isOpponent(position, seat)) return;
      const fact = { kind: "penalty", seat, cards, answers: 1 - stuckShare(table, deals) };
      yield [3, table.rules.penalty_ends_turn ? fact : { ...fact, keeps_turn: true }];
    } else if (!otherwise || otherwise.penalty || rival === position.seat) {
      return;
    } else if (seat === position.seat) {
      if (kept2.some((card) => isPlayable(table, card))) yield [3, { kind: "plays_again" }];
    } else if (seat !== rival) {
      if (!isOpponent(position, rival)) return;
      const fact = { kind: "holds_up", seat: rival, cards: sizes[rival], instead: seat };
      if (sizes[rival] < Math.min(sizes[seat], 3)) yield [3, fact];
      if (!isOpponent(position, seat)) yield [2, { kind: "partner_plays", seat, cards: sizes[seat] }];
    } else if (!isOpponent(position, seat)) {
      const [chance, less] = [table, otherwise].map((each) => 1 - stuckShare(each, deals));
      const fact = { kind: "partner_follows", seat, chance, otherwise: less };
      if (chance - less >= CLEAR_GAP) yield [1 + 5 * (chance - less), fact];
    } else {
      const [chance, less] = [table, otherwise].map((each) => stuckShare(each, deals));
      if (chance - less < CLEAR_GAP) return;
      const fact = { kind: "stuck", seat, suit: SUITS[table.suit], chance, otherwise: less };
      yield [1 + 5 * (chance - less), { ...fact, ...whyStuck(position, table, otherwise, fact) }];
    }
  }
  function* ofTheHand(position, best, other) {
    const { table } = position;
    const { rules } = table;
    const [card, rival] = [best.action, other.action];
    if (rules.wild[rival] && !rules.wild[card]) {
      const last = card <= JOKER && rules.finish_on_special && best.kept.every((each) => rules.wild[each]);
      yield [last ? 4 : 2, { kind: "saves_wild", card: codeOf(rival), last }];
    }
    if (best.cards.length > other.cards.length) {
      const taken = rival === DRAW ? Math.min(Math.max(table.penalty, 1), cardsToDraw(table)) : 0;
      yield [1.5, { kind: "fewer_cards", cards: best.kept.length, otherwise: other.kept.length + taken }];
    }
    if (best.table && other.table && best.table.suit !== other.table.suit) {
      const [suit, other_suit] = [best, other].map((each) => SUITS[each.table.suit]);
      const [cards, otherwise2] = [best, other].map(
        (each) => each.kept.filter((kept2) => suitOf(kept2) === each.table.suit && !rules.wild[kept2]).length
      );
      const weight = 0.6 + 0.3 * (cards - otherwise2) + (!otherwise2 && Boolean(best.naming || card > JOKER));
      if (cards > otherwise2) yield [weight, { kind: "own_suit", suit, cards, otherwise: otherwise2, other_suit }];
    }
    if (Math.max(card, rival) > JOKER) return;
    const [points, fewer] = [best, other].map(({ cards }) => handTotal(rules, cards));
    if (rules.target && points - fewer >= POINTS_WORTH_SHEDDING) {
      const fewest = Math.min(...table.sizes.filter((_, each) => isOpponent(position, each)));
      yield [(points - fewer) / (5 * fewest), { kind: "sheds", points, otherwise: fewer, fewest }];
    }
    if (rules.wild[card] || rules.wild[rival] || best.move.length > 1 || other.move.length > 1) return;
    const ranks = unseenCards(position).map(rankOf);
    const [unseen, otherwise] = [card, rival].map((played) => ranks.filter((rank) => rank === rankOf(played)).length);
    if (unseen < otherwise) yield [0.5 * (otherwise - unseen), { kind: "rank", card: codeOf(card), unseen, otherwise }];
  }
  function whyStuck(position, table, otherwise, { seat, chance, otherwise: less }) {
    const unseen = unseenCards(position);
    const fitting = [table, otherwise].map((each) => unseen.filter((card) => isPlayable(each, card)).length);
    const [byCount, lessByCount] = fitting.map((cards) => chanceOfNoneOf(cards, unseen.length, table.sizes[seat]));
    if (chance >= byCount + TELLING_EVIDENCE) {
      const turns = turnsSinceADraw(position.events, table);
      if (turns) return { drew_turns_ago: turns };
      if (!table.history[seat][COULD_SUIT + table.suit]) return { lacks: true };
    }
    if (byCount - lessByCount >= (chance - less) / 2) return { cards_that_follow: fitting[0] };
    const latest = position.events.findLast((event) => event.seat === seat);
    return latest?.type === "suit" && latest.suit === otherwise.suit ? { named: SUITS[latest.suit] } : {};
  }
  function chanceOfNoneOf(cards, among, held) {
    let chance = 1;
    for (let taken = 0; taken < held; taken++) chance *= Math.max(among - cards - taken, 0) / (among - taken);
    return chance;
  }
  function turnsSinceADraw(events, { rules, player: seat, suit }) {
    let [inPlay, turns, last] = [null, 0, null];
    for (const event of events.filter(({ type }) => ["play", "suit", "draw", "pass"].includes(type))) {
      const draws = event.seat === seat && event.type === "draw" && !event.owed;
      if (event.seat === seat && turns && !goesOn(rules, last, event)) turns += 1;
      if (draws && inPlay === suit) turns = 1;
      last = event;
      if (event.type === "play" || event.type === "suit")
        inPlay = event.type === "play" ? suitOf(event.card) : event.suit;
    }
    return turns;
  }
  function goesOn(rules, last, { seat, type, card }) {
    if (last.seat !== seat) return type === "suit";
    if (last.type === "draw") return !(last.owed && rules.penalty_ends_turn);
    const joins = type === "pass" || last.type === "play" && type === "play" && rankOf(card) === rankOf(last.card);
    return type === "suit" || rules.sets && joins;
  }

  // web/bot/table.mjs
  var CAUGHT_DRAWS = 2;
  var SILENT_MAU_DRAWS = 1;
  var Table = class _Table {
    decision = "turn";
    // turn, suit, call, catch, set or over
    ending = null;
    // went_out, blocked or cut_short
    direction = 1;
    penalty = 0;
    draws = 0;
    // in this turn
    passes = 0;
    // turns in a row that were only a pass
    moves = 0;
    turn = 0;
    player = 0;
    // who decides; not `turn` during a catch
    setCards = [];
    // of this turn's set that lie under the top card and have not yet taken effect, in the order of play
    faceDown = 0;
    // discards that nobody has named, which `pile` and `pileSize` leave out
    recycled = new Uint8Array(CARD_KINDS);
    // copies that the latest reshuffle took
    #events = [];
    /** `pile` has the top card first. All other cards are in the stock. */
    constructor(rules, sizes, pile) {
      this.rules = rules;
      this.sizes = [...sizes];
      this.history = sizes.map(blankHistory);
      this.stockSize = rules.cards.length - sum(sizes) - pile.length;
      this.top = pile[0];
      this.suit = suitOf(this.top) % SUITS.length;
      this.pile = copiesOf(pile);
      this.pileSize = pile.length;
    }
    static dealt(rules, dealer, starter) {
      const table = new _Table(rules, Array(rules.players).fill(rules.hand_size), [starter]);
      table.turn = dealer;
      if (rules.starter === "acts") table.#takeEffect();
      else table.#endTurn();
      return table;
    }
    clone() {
      const [sizes, pile, history] = [[...this.sizes], this.pile.slice(), this.history.map((row) => row.slice())];
      return Object.assign(new _Table(this.rules, [], [this.top]), this, {
        sizes,
        pile,
        history,
        setCards: [...this.setCards]
      });
    }
    seatAfter(seat) {
      return (seat + this.direction + this.rules.players) % this.rules.players;
    }
    /** Apply an action that the caller knows to be legal, and return its events as a view lists them. */
    move(action) {
      this.#events = [];
      this.moves += 1;
      if (action > DRAW) this.#events.push({ seat: this.player, type: ACTION_NAMES[action] });
      if (action <= JOKER) this.#playCard(action);
      else if (action === DRAW) this.#draw();
      else if (this.decision === "turn") this.#pass();
      else if (this.decision === "suit") this.#nameSuit(action - NAME_SUIT);
      else if (this.decision === "set") this.#afterTheCards();
      else if (this.decision === "call") this.#callOrKeepSilent(action);
      else this.#catchOrLetGo(action);
      if (!this.ending && this.moves >= this.rules.max_moves) this.#endHand("cut_short");
      if (!this.ending && this.passes >= this.rules.players) this.#endHand("blocked");
      return this.#events;
    }
    #playCard(card) {
      this.#events.push({ seat: this.turn, type: "play", card: codeOf(card) });
      notePlay(this, card);
      if (this.decision === "set") this.setCards.push(this.top);
      this.top = card;
      this.pile[card] += 1;
      this.pileSize += 1;
      if (card !== JOKER) this.suit = suitOf(card);
      this.passes = this.draws = 0;
      this.sizes[this.turn] -= 1;
      if (this.rules.sets && this.sizes[this.turn] && !this.rules.wild[card]) this.decision = "set";
      else this.#afterTheCards();
    }
    #afterTheCards() {
      const left = this.sizes[this.turn];
      const rule = this.rules.last_card;
      if (rule === "catch" && left === 1 || rule === "mau" && left <= 1) this.decision = "call";
      else this.#afterTheCall();
    }
    #callOrKeepSilent(action) {
      if (action === PASS && this.rules.last_card === "catch") {
        this.decision = "catch";
        this.player = this.seatAfter(this.turn);
        return;
      }
      if (action === PASS) this.takeCards("penalty", SILENT_MAU_DRAWS);
      this.#afterTheCall();
    }
    #catchOrLetGo(action) {
      if (action === CATCH) this.takeCards("penalty", CAUGHT_DRAWS);
      this.player = action === CATCH ? this.turn : this.seatAfter(this.player);
      if (this.rules.teams && this.player !== this.turn) this.player = this.seatAfter(this.player);
      if (this.player === this.turn) this.#afterTheCall();
    }
    #afterTheCall() {
      if (this.sizes[this.turn] === 0) this.#endHand("went_out");
      else if (this.rules.wild[this.top]) this.decision = "suit";
      else this.#takeEffect();
    }
    #nameSuit(suit) {
      this.#events.push({ seat: this.turn, type: "suit", suit: SUITS[suit] });
      this.suit = suit;
      noteNamed(this);
      this.#takeEffect();
    }
    #takeEffect() {
      const { direction, skips, penalty } = effectOfTurn(this);
      [this.direction, this.penalty, this.setCards] = [direction, penalty, []];
      for (let skipped = 0; skipped < skips; skipped++) this.turn = this.seatAfter(this.turn);
      this.#endTurn();
    }
    #draw() {
      this.passes = 0;
      if (this.penalty) {
        this.takeCards("draw", this.penalty);
        this.penalty = 0;
        if (this.rules.penalty_ends_turn) this.#endTurn();
      } else {
        noteStuck(this);
        this.takeCards("draw", 1);
        this.draws += 1;
        if (this.rules.drawn_card === "ends_turn") this.#endTurn();
      }
    }
    #pass() {
      if (hasDrawnEnough(this) && this.rules.drawn_card !== "must_play") noteKept(this);
      else noteStuck(this, hasDrawnEnough(this));
      if (this.draws === 0) this.passes += 1;
      this.#endTurn();
    }
    #endTurn() {
      this.player = this.turn = this.seatAfter(this.turn);
      this.decision = "turn";
      this.draws = 0;
    }
    #endHand(ending) {
      this.decision = "over";
      this.ending = ending;
    }
    /** Cards that cannot be drawn are forgiven. */
    takeCards(type, wanted, seat = this.turn) {
      let cards = 0;
      for (; cards < wanted && canDraw(this); cards++) {
        if (this.stockSize === 0) this.reshuffle();
        this.stockSize -= 1;
        this.sizes[seat] += 1;
        noteCardTaken(this, seat);
      }
      if (cards || type === "draw") this.#events.push({ seat, type, cards });
    }
    reshuffle() {
      this.#events.push({ type: "reshuffle" });
      if (!this.faceDown) {
        this.recycled = this.pile;
        this.recycled[this.top] -= 1;
        noteReshuffle(this);
      }
      this.stockSize = this.pileSize - 1 + this.faceDown;
      this.pile = copiesOf([this.top]);
      this.pileSize = 1;
      this.faceDown = 0;
    }
  };

  // web/bot/hand.mjs
  var Hand = class _Hand {
    /** `hands` are sorted, `stock` has its top card first, and `shuffled` makes a new stock of sorted cards. */
    constructor(table, hands, stock, shuffled2, drawn = null) {
      this.table = table;
      this.hands = hands;
      this.stock = stock;
      this.shuffled = shuffled2;
      this.drawn = drawn;
      this.draws = hands.map(() => []);
    }
    static dealt(rules, dealer, deck, shuffled2) {
      const { players, hand_size } = rules;
      const hands = Array.from({ length: players }, () => []);
      const stock = [...deck];
      for (let dealt = 1; dealt <= players * hand_size; dealt++) hands[(dealer + dealt) % players].push(stock.shift());
      const starterDepth = stock.findIndex((card) => !cannotStart(rules, card));
      const returned = stock.splice(0, starterDepth);
      const table = Table.dealt(rules, dealer, stock.shift());
      stock.splice(Math.floor(stock.length / 2), 0, ...returned);
      for (const hand of hands) hand.sort(ascending);
      return new _Hand(table, hands, stock, shuffled2);
    }
    legal() {
      return legalActions(this.table, this.hands[this.table.player], this.drawn);
    }
    /** Apply an action that the caller knows to be legal, and return its events. */
    apply(action) {
      const hand = this.hands[this.table.player];
      if (action <= JOKER) hand.splice(hand.indexOf(action), 1);
      const events = this.table.move(action);
      for (const { seat, cards = 0 } of events) for (let taken = 0; taken < cards; taken++) this.#take(seat);
      if (!this.table.draws) this.drawn = null;
      return events;
    }
    /** Once it is over. */
    scored(before) {
      return scoreHand(this.table, this.hands, before);
    }
    #take(seat) {
      if (!this.stock.length) {
        const placed = copiesOf([this.table.top, ...this.hands.flat()]);
        this.stock = this.shuffled(cardsOf(this.table.rules.copies.map((copies, card) => copies - placed[card])));
      }
      this.drawn = this.stock.shift();
      this.draws[seat].push(this.drawn);
      this.hands[seat].push(this.drawn);
      this.hands[seat].sort(ascending);
    }
  };

  // web/bot/lookahead.mjs
  var LONGEST_WAIT = 400;
  function chanceOfMove(judge, position, move, deals, evaluations) {
    const outcomes = deals.map((deal) => outcomeOf(position, move, deal));
    const [danger, follows] = ["isBeaten", "follows"].map((key) => mean(outcomes.map((each) => each[key] ?? false)));
    return { ...chanceAmong(judge, outcomes, evaluations), danger, follows };
  }
  function chanceAmong(judge, outcomes, evaluations) {
    const known = outcomes.filter((outcome) => !outcome.position).map((outcome) => outcome.share);
    const open = outcomes.filter((outcome) => outcome.position).sort((a, b) => a.order - b.order);
    const count = Math.min(evaluations, open.length);
    const chances = Array.from({ length: count }, (_, place) => {
      const { best, chanceAfter } = judge.weigh(open[Math.floor((place + 0.5) * open.length / count)].position);
      return chanceAfter(best);
    });
    const steps = chances.slice(1).map((chance2, place) => (chance2 - chances[place]) ** 2 / 2);
    const openShare = open.length / outcomes.length;
    const ofSample = openShare ** 2 * sum(steps) / Math.max(steps.length * count, 1);
    const ofDeals = varianceOf([...known, ...open.map((_, place) => chances[place % count])]) / outcomes.length;
    const chance = sum(known) / outcomes.length + (count && openShare * mean(chances));
    return { chance, error: Math.sqrt(ofSample + ofDeals) };
  }
  function varianceOf(numbers) {
    const middle = mean(numbers);
    return mean(numbers.map((number) => (number - middle) ** 2));
  }
  function outcomeOf(position, move, { hands, stock, seed }) {
    const stream = new FastStream(seed);
    const copies = hands.map((cards) => [...cards]);
    const hand = new Hand(position.table.clone(), copies, [...stock], (cards) => shuffled(cards, stream), position.drawn);
    makeWhole(move, hand.table, (action) => hand.apply(action));
    const outcome = rollOut(hand, position, seed % hands.length);
    const { rules, ending, turn } = hand.table;
    return { ...outcome, isBeaten: ending === "went_out" && !arePartners(rules, turn, position.seat) };
  }
  function rollOut(first, { table: { rules }, seat, scores }, nextDealer) {
    let hand = first;
    for (let waited = 0; !hasTurn(hand.table, seat); waited++) {
      if (waited > LONGEST_WAIT) return { share: 1 / rules.sides };
      if (hand.table.ending) {
        const { gameWinners, scores: totals2 } = hand.scored(scores);
        if (gameWinners.length) return { share: winShare(gameWinners, rules, seat) };
        [scores, hand] = [totals2, Hand.dealt(rules, nextDealer, hand.shuffled(rules.cards), hand.shuffled)];
      } else hand.apply(plainMove(hand));
    }
    const position = { table: hand.table, seat, hand: hand.hands[seat], drawn: hand.drawn, scores, legal: hand.legal() };
    if (hand !== first) return { position, order: 1e6 * (2 + 2 * scores[seat] - sum(scores.slice(0, rules.sides))) };
    return { position, order: orderOf(position), follows: hasPlainCard(position) };
  }
  var hasTurn = (table, seat) => table.player === seat && table.decision === "turn";
  var hasPlainCard = ({ table, legal }) => legal.some((action) => action <= JOKER && !table.rules.wild[action]);
  function orderOf({ table, seat, legal }) {
    const follows = hasPlainCard({ table, legal }) + (legal[0] <= JOKER) - 3 * (table.penalty > 0);
    const lead = table.sizes.map(
      (size, each) => each === seat ? 0 : arePartners(table.rules, each, seat) ? -size : size
    );
    return 1e3 * follows + 4 * sum(lead) + table.suit;
  }
  function plainMove(hand) {
    const { rules, decision, player } = hand.table;
    const { wild } = rules;
    const legal = hand.legal();
    if (legal.length === 1) return legal[0];
    const lengths = [0, 0, 0, 0];
    for (const card of hand.hands[player]) if (!wild[card]) lengths[suitOf(card)] += 1;
    if (decision === "set") return bestOf(legal.slice(0, -1), (card) => -lengths[suitOf(card)]);
    const ofRank = (card) => rules.sets ? hand.hands[player].filter((each) => rankOf(each) === rankOf(card)).length : 0;
    return bestOf(legal, (action) => {
      if (action >= DRAW) return action >= CALL ? 0 : -1;
      return action > JOKER ? lengths[action - NAME_SUIT] : wild[action] ? 0 : lengths[suitOf(action)] + 2 * ofRank(action);
    });
  }

  // web/bot/phrases.mjs
  var STEPS = {
    card: (code, deck) => cardName(ACTION_NAMES.indexOf(code), deck),
    suit: (letter, deck) => suitName(SUITS.indexOf(letter), deck),
    rank: (code, deck) => rankName(RANKS.indexOf(code), deck),
    capital: (text) => text.charAt(0).toUpperCase() + text.slice(1),
    thousands: (number) => number.toLocaleString("en"),
    tenths: (share2) => Math.floor(10 * share2 + 0.5)
  };
  var COMPARISONS = {
    "=": (item, pattern) => new RegExp(`^(${pattern})$`).test(item),
    ">=": (item, least) => item >= Number(least),
    "<=": (item, most) => item <= Number(most)
  };
  var itemsOf = (value) => [value ?? []].flat();
  var holds = (condition, values) => condition === "else" || condition.split(" and ").every((t) => passes(t, values));
  function passes(test, values) {
    if (test.startsWith("not ")) return !passes(test.slice("not ".length), values);
    const [name, sign, operand] = test.split(" ");
    return itemsOf(values[name]).some((item) => sign ? COMPARISONS[sign](item, operand) : item);
  }
  function speaker(book, deck) {
    const say = (phrase, values) => parts(phrase, values).join(" ");
    function parts(phrase, values) {
      if (typeof phrase === "string") return [phrase.replace(/\{(.+?)\}/g, (_, inside) => fill(inside, values))];
      if (Array.isArray(phrase)) return phrase.flatMap((each) => parts(each, values)).filter(Boolean);
      return parts(phrase[Object.keys(phrase).find((condition) => holds(condition, values))] ?? [], values);
    }
    function fill(placeholder, values) {
      const [name, ...steps] = placeholder.split(":");
      let items = name in values ? itemsOf(values[name]) : parts(book[name], values);
      for (const step of steps) {
        if (step === "and") items = items.length > 1 ? [items.slice(0, -1).join(", "), "and", items.at(-1)] : items;
        else if (step === "or") items = [items.join(" or ")];
        else if (step in STEPS) items = items.map((item) => STEPS[step](item, deck));
        else items = items.map((it) => say(book[step], { ...values, ...typeof it === "object" ? it : { it } }));
      }
      return items.join(" ");
    }
    return say;
  }

  // web/bot/analysis.mjs
  var ROLLOUTS = 360;
  var EVALUATIONS = 36;
  var MOST_DEALS = 128;
  var MOST_FACTS = 2;
  var LEAST_LEAD = 0.01;
  var TRUST = 0.02;
  var ENDGAME = 4;
  var stakeOf = (rules) => rules.target ? "game" : "hand";
  function analysePosition(judge, position, names = []) {
    const ranking = new Ranking(judge, position, names);
    const { best, rules } = ranking;
    const rivals = ranking.moves.filter((move) => !ranking.areAlike(move, best));
    const interest = ([action]) => ranking.areAlike([action], [best[0]]) ? 0 : action === DRAW ? 1 : 2;
    const rival = rivals.length ? bestOf(rivals, interest) : null;
    const why = rival ? ranking.against(rival) : { reason: "There is no other move.", facts: [], tooCloseToCall: false };
    const { loss, ...top } = ranking.entry(best);
    return { ...top, chanceOf: stakeOf(rules), moves: ranking.moves.map((move) => ranking.entry(move)), ...why };
  }
  var Ranking = class {
    #estimates = /* @__PURE__ */ new Map();
    // by kind of move
    constructor(judge, position, names, { move: usual, scores } = policysMove(judge, position)) {
      const { rules } = position.table;
      Object.assign(this, { position, names, rules });
      const hasTurn2 = position.table.decision === "turn";
      const lastResorts = [DRAW, PASS].filter((each) => hasTurn2 && position.spellings.has(each));
      const legal = [.../* @__PURE__ */ new Set([...position.legal, ...lastResorts])];
      const isUsual = (move) => startsASet(rules, move[0]) ? this.areAlike(move, usual) : `${move}` === `${usual}`;
      const moves = [usual, ...movesOf({ ...position, legal }).filter((move) => !isUsual(move))];
      const keys = moves.map((move) => kindOf(move, position));
      const kinds = moves.filter((_, place) => keys.indexOf(keys[place]) === place);
      const deals = Math.round(ROLLOUTS / kinds.length / Math.sqrt(rules.players - 1));
      const evaluations = clip(Math.round(EVALUATIONS / kinds.length), 2, 12);
      this.deals = determinize(position, clip(deals, 16, MOST_DEALS));
      for (const move of judge.knowsChances ? kinds : []) {
        this.#estimates.set(kindOf(move, position), chanceOfMove(judge, position, move, this.deals, evaluations));
      }
      const isMisplayed = !rules.reshuffle && position.table.stockSize <= ENDGAME || judge.mayDrawByChoice(position);
      const beatsIt = (move) => hasTurn2 && !isMisplayed && scores[move[0]] > ILLEGAL && // it overrates a draw that it would never make
      this.#lead(move, usual) > TRUST + this.#noise(move, usual) && this.areAlike(move, completedByPolicy(judge, position, move[0]));
      this.best = bestOf([usual, ...kinds.filter(beatsIt)], (move) => this.#lead(move, usual));
      const others = moves.filter((move) => move !== this.best);
      const order = (a, b) => judge.knowsChances ? this.lossOf(a) - this.lossOf(b) : scores[b[0]] - scores[a[0]];
      this.moves = [this.best, ...others.sort(order)];
    }
    areAlike(move, other) {
      return kindOf(move, this.position) === kindOf(other, this.position);
    }
    /** A move that looks better than the best has not beaten it clearly, and counts as its equal. */
    lossOf(move) {
      return Math.max(this.#lead(this.best, move), 0);
    }
    entry(move) {
      const best = this.#estimate(this.best);
      return {
        move: this.position.spellings.get(move[0]),
        naming: ACTION_NAMES[namingIn(move)] ?? null,
        ...startsASet(this.rules, move[0]) && { rest: move.slice(1).map((action) => ACTION_NAMES[action]) },
        name: moveName(move, this.rules.deck),
        winChance: best ? Math.min(this.#estimate(move).chance, best.chance) : null,
        loss: best ? this.lossOf(move) : null
      };
    }
    /** Why the best move is put ahead of this one. The sentences are in configs/words/reasons.yaml. */
    against(other) {
      const { best, position, rules, names } = this;
      const prospects = this.#estimates.size ? [best, other].map((move) => this.#estimate(move)) : null;
      const facts = factsFor(position, best, other, this.deals, prospects).slice(0, MOST_FACTS);
      const isClose = this.#estimates.size > 0 && this.lossOf(other) < Math.max(this.#noise(best, other), LEAST_LEAD);
      const reason = speaker(REASON_PHRASES, rules.deck)("{reason}", {
        best: moveName(best, rules.deck),
        other: moveName(other, rules.deck),
        is_close: isClose,
        facts: facts.map((fact, place) => ({ ...fact, also: place > 0, seat_name: names[fact.seat] }))
      });
      return { reason, facts, tooCloseToCall: isClose };
    }
    #estimate(move) {
      return this.#estimates.get(kindOf(move, this.position));
    }
    #lead(move, other) {
      return this.#estimates.size && this.#estimate(move).chance - this.#estimate(other).chance;
    }
    #noise(move, other) {
      return this.#estimates.size && Math.hypot(this.#estimate(move).error, this.#estimate(other).error);
    }
  };

  // web/bot/explain.mjs
  function describeRules(source) {
    const rules = readRules(source);
    const about = (card) => ({
      name: cardName(card, rules.deck),
      wild: rules.wild[card],
      points: pointsOf(rules, card),
      effect: { ...rules.effect[card] }
    });
    return {
      options: structuredClone(Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, rules[name]]))),
      cards: Object.fromEntries(rules.cards.map((card) => [codeOf(card), about(card)])),
      suits: Object.fromEntries(rules.suits.map((suit) => [suit, suitName(SUITS.indexOf(suit), rules.deck)])),
      words: explain(rules)
    };
  }
  function explain(rules) {
    const [say, deckSize] = [speaker(RULE_PHRASES, rules.deck), rules.cards.length / rules.decks];
    const wildEffects = rules.cards.filter((card) => rules.wild[card]).map((card) => workingEffect(rules, card));
    const values = {
      ...rules,
      ranks: RANKS.filter((_, rank) => rules.cards.some((card) => rankOf(card) === rank)),
      deck_size: deckSize,
      whole_deck: deckSize === DECKS[rules.deck].length,
      jokers: rules.copies[JOKER],
      joker_points: JOKER_POINTS,
      action_cards: grouped(rules, (card) => workingEffect(rules, card)),
      penalties: rules.effect.some(({ draw }) => draw),
      wild_answers: wildEffects.some(({ stacks, cancels }) => stacks || cancels),
      own_values: grouped(rules, (card) => ({ points: ownPoints(rules, card) })),
      usual_ranks: rules.cards.filter((card) => !ownPoints(rules, card)).map((card) => usualRank(rules, card))
    };
    const paragraphs = Object.entries(RULE_PHRASES.paragraphs).map(([heading, phrase]) => [heading, say(phrase, values)]);
    return Object.fromEntries(paragraphs.filter(([, text]) => text));
  }
  function grouped(rules, fieldsOf) {
    const groups = {};
    for (const card of CARDS.filter((card2) => rules.copies[card2]).sort((a, b) => rankOf(a) - rankOf(b))) {
      const group = { ...fieldsOf(card), rank: RANKS[rankOf(card)], codes: [] };
      if (Object.values(fieldsOf(card)).some(Boolean)) (groups[JSON.stringify(group)] ??= group).codes.push(codeOf(card));
    }
    return Object.values(groups).map((group) => ({ ...group, whole_rank: group.codes.length === rules.suits.length }));
  }
  function workingEffect(rules, card) {
    const isNoAnswer = rules.wild[card] && rules.stacking !== "any";
    return { ...rules.effect[card], ...isNoAnswer && { stacks: false, cancels: false } };
  }
  var usualRank = (rules, card) => card === JOKER ? "JK" : rules.wild[card] ? "wild" : RANKS[rankOf(card)];

  // web/bot/faults.mjs
  var MOST_WARNED = 5;
  var Faults = class {
    ignored = [];
    constructor(strict) {
      this.strict = strict;
    }
    check(holds2, field, expected2) {
      if (!holds2) this.ignored.push({ field, expected: expected2 });
      return Boolean(holds2);
    }
    needed(read, value, field, ...limits) {
      try {
        return read(value, field, ...limits);
      } catch (error) {
        if (this.strict || !(error instanceof ViewError)) throw error;
        this.check(false, field, error.expected);
        return null;
      }
    }
    optional(read, value, field, ...limits) {
      return isNone(value) ? null : this.needed(read, value, field, ...limits);
    }
    each(read, items, field) {
      return items.flatMap((item, place) => this.optional(read, item, `${field}.${place}`) ?? []);
    }
    /** Those among `names`, spelt as there. */
    fields(data, names, path = "") {
      if (this.strict) return readObject(data, path, names);
      const read = {};
      for (const [key, value] of Object.entries(data)) {
        const name = spelt(key, names);
        if (name && read[name] == null) read[name] = value;
        else {
          const expected2 = name ? `${name} only once` : `one of the fields ${names.join(", ")}`;
          this.check(value == null, (path && `${path}.`) + key.slice(0, 60), expected2);
        }
      }
      return read;
    }
  };
  function warnOf(ignored, warned) {
    const kinds = new Map(ignored.map(({ field, expected: expected2 }) => [field.replace(/\.\d+/g, ".*"), expected2]));
    const fresh = [...kinds].filter(([field]) => !warned.has(field)).slice(0, MOST_WARNED);
    for (const [field] of fresh) warned.add(field);
    const listed = fresh.map(([field, expected2]) => `${field} (expected ${expected2})`);
    if (fresh.length) console.warn(`ignored ${listed.join("; ")}. Each answer lists all that was \`ignored\``);
  }

  // web/bot/game.mjs
  var RECORD_FIELDS = ["version", "rules", "seed", "dealer", "stock", "moves", "scores", "winners"];
  var LARGEST_SEED = 2n ** 63n - 1n;
  var STATE = /* @__PURE__ */ Symbol("state");
  var copied = (data) => JSON.parse(JSON.stringify(data));
  var Game = class {
    handNumber = 0;
    result = null;
    // how the hand ended, until the next is dealt
    winners = [];
    // empty until the game is done
    constructor(rules = "classic", seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)) {
      const read = readRules(rules);
      this.seed = readSeed(seed);
      this.scores = Array(read.players).fill(0);
      const dealer = new Stream(this.seed, DEALER_STREAM).below(read.players);
      dealFirst(this, { source: copied(rules), rules: read, moves: [] }, dealer, []);
    }
    /** The game after the record's last move. If that ended a hand, the next is not dealt yet. */
    static fromRecord(record) {
      let last;
      for (last of replayed(record, this)) ;
      return last.game;
    }
    get player() {
      return this[STATE]().hand.table.player;
    }
    get decision() {
      return this[STATE]().hand.table.decision;
    }
    get direction() {
      return this[STATE]().hand.table.direction;
    }
    get penalty() {
      return this[STATE]().hand.table.penalty;
    }
    get done() {
      return this.winners.length > 0;
    }
    legalMoves() {
      const { hand } = this[STATE]();
      return hand.legal().map((action) => ACTION_NAMES[action]);
    }
    /** Make a move, by name or by number, and return its public events. A wild card may come with its suit. */
    apply(move) {
      const actions = findCardAndSuit(move);
      if (actions) return applyCardAndSuit(this, actions);
      const name = ACTION_NAMES[findAction(move)];
      const legal = this.legalMoves();
      if (!legal.includes(name)) throw new Error(`${quote(move)} is not legal; legal: ${legal.join(", ") || "nothing"}`);
      const state = this[STATE]();
      const { hand } = state;
      const events = hand.apply(ACTION_NAMES.indexOf(name));
      state.moves.push(name);
      state.events.push(...events);
      if (hand.table.ending) {
        const { points, winners, scores, gameWinners } = hand.scored(this.scores);
        const hands = hand.hands.map((cards) => cards.map(codeOf));
        const result = { ending: hand.table.ending, hands, points, winners };
        Object.assign(this, { scores, result, winners: gameWinners });
      }
      this[STATE] = () => state;
      return copied(events);
    }
    nextHand() {
      if (!this.result || this.done) throw new Error(this.done ? "the game is over" : "this hand is not over");
      const state = this[STATE]();
      this.handNumber += 1;
      dealHand(this, state, (state.dealer + 1) % state.rules.players, []);
    }
    /** What `seat` may know, as `bot.choose` takes it. */
    view(seat = this.player) {
      const { source, rules, dealer, starter, events, hand } = this[STATE]();
      const { table } = hand;
      seat = readSeat(seat, "seat", rules);
      return {
        version: table.setCards.length ? VIEW_VERSION : USUAL_VIEW_VERSION,
        rules: copied(source),
        seat,
        decision: table.decision,
        hand: hand.hands[seat].map(codeOf),
        drawn: seat === table.turn && hand.drawn !== null ? codeOf(hand.drawn) : null,
        draws: hand.draws[seat].map(codeOf),
        top: codeOf(table.top),
        suit: SUITS[table.suit],
        ...table.penalty ? { penalty: table.penalty } : {},
        ...table.direction < 0 ? { direction: table.direction } : {},
        ...table.setCards.length ? { earlier_in_set: table.setCards.map(codeOf) } : {},
        hand_sizes: [...table.sizes],
        stock_size: table.stockSize,
        scores: [...this.scores],
        hand_number: this.handNumber,
        dealer,
        starter: codeOf(starter),
        events: events.map((event) => ({ ...event }))
      };
    }
    /** The game so far, as `fromRecord` and `crazy-eights replay` read it. */
    record() {
      const { source, firstDeal, moves } = this[STATE]();
      const { seed, scores, winners } = this;
      return copied({ version: RECORD_VERSION, rules: source, seed, ...firstDeal, moves, scores, winners });
    }
  };
  function* replayed(record, Kind = Game) {
    const given = readRecord(record);
    const { moves } = given;
    const game = new Kind(given.rules, given.seed);
    dealFirst(game, game[STATE](), given.dealer, given.stock);
    for (const [place, action] of moves.entries()) {
      if (game.result && !game.done) game.nextHand();
      const name = ACTION_NAMES[action];
      if (!game.legalMoves().includes(name)) refuse(`record.moves.${place}`, `${name} is not legal there`);
      yield { game, place, moves };
      game.apply(action);
    }
    for (const field of ["scores", "winners"]) {
      if (given[field] != null && `${given[field]}` !== `${game[field]}`) {
        refuse(`record.${field}`, `the moves lead to [${game[field]}]`);
      }
    }
    yield { game, place: moves.length, moves };
  }
  function applyCardAndSuit(game, [card, naming]) {
    if (game.legalMoves().includes(codeOf(card))) {
      const trial = game[STATE]().hand.table.clone();
      trial.move(card);
      if (trial.decision !== "suit" || !legalActions(trial).includes(naming)) {
        throw new Error(`${ACTION_NAMES[naming]} cannot be named straight after ${codeOf(card)} here`);
      }
    }
    return [...game.apply(codeOf(card)), ...game.apply(naming)];
  }
  function dealFirst(game, state, dealer, onTop) {
    state.firstDeal = { dealer, stock: dealHand(game, state, dealer, onTop).map(codeOf) };
  }
  function dealHand(game, state, dealer, onTop) {
    const stream = new Stream(game.seed, game.handNumber);
    const newStock = (cards) => shuffled(cards, stream).reverse();
    const rest = newStock(state.rules.cards);
    for (const card of onTop) rest.splice(rest.indexOf(card), 1);
    const deck = [...onTop, ...rest];
    const hand = Hand.dealt(state.rules, dealer, deck, newStock);
    Object.assign(state, { hand, dealer, starter: hand.table.top, events: [] });
    game.result = null;
    game[STATE] = () => state;
    return deck;
  }
  function readSeed(value) {
    const isExact = typeof value === "number" ? Number.isSafeInteger(value) : ["string", "bigint"].includes(typeof value);
    if (!isExact || !/^\s*\d{1,30}\s*$/.test(value) || BigInt(value) > LARGEST_SEED) {
      expected("seed", `a whole number from 0 to ${LARGEST_SEED}, as text if it is above 2^53`, value);
    }
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(BigInt(value));
  }
  function readRecord(record) {
    const exact = typeof record === "string" ? record.replace(/("seed"\s*:\s*)(\d+)(?=\s*[,}])/i, '$1"$2"') : record;
    const data = parsed(exact, "record");
    if (data?.version !== void 0) readVersion(data.version, "record.version", RECORD_VERSION);
    const given = readObject(data, "record", RECORD_FIELDS);
    readVersion(given.version, "record.version", RECORD_VERSION);
    const rules = readRules(given.rules);
    const stock = readList(given.stock, "record.stock", MAX_CARDS, readCard);
    if (copiesOf(stock).some((copies, card) => copies > rules.copies[card])) {
      refuse("record.stock", "has a card more often than the deck does");
    }
    const readMove = (move, field) => findAction(move) ?? expected(field, "a move", move);
    const moves = readList(given.moves, "record.moves", MAX_RECORD_MOVES, readMove);
    return { ...given, seed: readSeed(given.seed), dealer: readSeat(given.dealer, "record.dealer", rules), stock, moves };
  }

  // web/bot/layouts.mjs
  var houseOptionsOf = (rules) => rules.house_rules.map((name) => name === "again" ? "effects" : name);
  function requireShown(version, rules) {
    const { name, shows_house_rules } = LAYOUTS[version];
    if (shows_house_rules || !rules.house_rules.length) return;
    const problem = `the observation ${name} cannot show ${rules.house_rules.join(", ")}`;
    refuse(`rules.${houseOptionsOf(rules)[0]}`, `${problem}; export a policy that is trained on v1`);
  }
  function present(version, row) {
    const { arrays } = LAYOUTS[version];
    if (!arrays) return row;
    const numbersOf = (part) => Float32Array.from(placesOf(part), (place) => row[place]);
    return Object.fromEntries(Object.entries(arrays).map(([name, part]) => [name, numbersOf(part)]));
  }
  function rowOf(version, presented) {
    const { arrays, size } = LAYOUTS[version];
    if (!arrays) return presented?.length === size ? new Uint8Array(presented) : null;
    const row = new Float32Array(size);
    for (const [name, part] of Object.entries(arrays)) {
      const places = placesOf(part);
      if (presented?.[name]?.length !== places.length) return null;
      places.forEach((place, at) => row[place] = presented[name][at]);
    }
    return row;
  }
  var placesOf = ({ start, rows, channels }) => Array.from({ length: rows * channels }, (_, at) => start + at % channels * rows + Math.floor(at / channels));

  // web/bot/observe_v0.mjs
  var HISTORY_PARTS = [
    ["could_suit", COULD_SUIT, 4],
    ["could_rank", COULD_RANK, 13],
    ["could_wild", COULD_WILD, 1],
    ["could_recycled", COULD_RECYCLED, 1],
    ["likely_suit", LIKELY_SUIT, 4],
    ["wanted", WANTED, 4],
    ["left", LEFT, 4],
    ["surprises", SURPRISES, 1]
  ];
  var PLAIN_OPTIONS = [
    "players",
    "wild_points",
    "wild_on_wild",
    "max_draws",
    "voluntary_draw",
    "reshuffle",
    "finish_on_special"
  ];
  function unpack(observation) {
    const parts = {};
    for (const name in LAYOUT) parts[name] = observation.subarray(...LAYOUT[name]);
    return parts;
  }
  function rowOfV0(position) {
    const bytes = new Uint8ClampedArray(OBSERVATION_SIZE);
    const seen = unpack(bytes);
    writePlay(seen, position);
    writeSeats(seen, position);
    writeRules(seen, position.table.rules);
    return new Uint8Array(bytes.buffer);
  }
  function writePlay(seen, { table, hand, drawn }) {
    seen.hand.set(copiesOf(hand));
    seen.discards.set(table.pile);
    seen.recycled.set(table.recycled);
    markCard(table.top, seen.top_suit, seen.top_rank);
    if (!suitIsOpen(table)) seen.suit[table.suit] = 1;
    if (drawn !== null) markCard(drawn, seen.drawn_suit, seen.drawn_rank);
    if (table.decision !== "over") seen.decision[DECISIONS.indexOf(table.decision)] = 1;
    seen.reversed[0] = table.direction < 0;
    seen.penalty[0] = table.penalty;
    seen.draws[0] = table.draws;
    seen.passes[0] = table.passes;
    seen.stock_size[0] = table.stockSize;
  }
  function markCard(card, suits, ranks) {
    ranks[rankOf(card)] = 1;
    if (card !== JOKER) suits[suitOf(card)] = 1;
  }
  function writeSeats(seen, { table, seat: observer, scores }) {
    const { players, target } = table.rules;
    for (let place = 0, seat = observer; place < players; place++, seat = table.seatAfter(seat)) {
      if (seat === table.player) seen.to_act[0] = place;
      if (seat === table.turn) seen.turn[0] = place;
      seen.hand_sizes[place] = table.sizes[seat];
      if (target) {
        seen.scores[place] = Math.floor(255 * scores[seat] / target);
        seen.points_to_go[place] = target - scores[seat];
      }
      for (const [name, column, width] of place ? HISTORY_PARTS : []) {
        seen[name].set(table.history[seat].subarray(column, column + width), (place - 1) * width);
      }
    }
  }
  function writeRules(seen, rules) {
    for (const name of PLAIN_OPTIONS) seen[name][0] = rules[name];
    rules.effect.forEach((effect, card) => {
      seen.effects[card] = Math.min(effect.draw, DRAW_BITS);
      for (const flag of EFFECT_FLAGS) if (effect[flag]) seen.effects[card] += EFFECT_BITS[flag];
    });
    for (const card of rules.cards) seen.copies[rankOf(card)] = rules.copies[card];
    for (let card = 0; card < JOKER; card++) seen.discards[card] += seen.copies[rankOf(card)] - rules.copies[card];
    seen.wild_rank[RANKS.indexOf(rules.wild_rank)] = 1;
    seen.last_card.set([rules.last_card === "catch", rules.last_card === "mau"]);
    seen.penalty_scoring[0] = rules.scoring === "penalty";
    seen.target[0] = Math.ceil(rules.target / 10);
  }

  // web/bot/observe_v1.mjs
  function rowOfV1(position) {
    const { table } = position;
    const known = knownTo(position);
    const seats = [position.seat];
    while (seats.length < table.rules.players) seats.push(table.seatAfter(seats.at(-1)));
    const hands = seats.map((seat, place) => place ? expectedHand(table, known, seat) : known.own);
    const seen = { ...position, ...known, rules: table.rules, seats, hands, ahead: afterTheTurn(table) };
    const values = { cards: ofCards(seen), suits: ofSuits(seen), seats: ofSeats(seen), table: ofTable(seen) };
    const row = new Float32Array(LAYOUTS[1].size);
    for (const [part, { start, rows }] of Object.entries(LAYOUTS[1].arrays)) {
      CHANNELS[part].forEach(([name, unit, most], channel) => {
        [values[part][name] ?? 0].flat().forEach((n, at) => {
          row[start + channel * rows + at] = most === null ? 2 * n / (n + unit) : n / unit;
        });
      });
    }
    return row;
  }
  function knownTo({ table: { rules, pile, recycled, stockSize }, hand }) {
    const own = [...copiesOf(hand)];
    const unseen = CARDS.map((card) => Math.max(rules.copies[card] - own[card] - pile[card], 0));
    const reshuffled = recycled.some(Boolean);
    const outOfStock = unseen.map((n, card) => !stockSize ? n : reshuffled ? Math.max(n - recycled[card], 0) : 0);
    const plain2 = CARDS.map((card) => Number(rules.copies[card] > 0 && !rules.wild[card]));
    const wild = CARDS.map((card) => Number(rules.copies[card] > 0 && rules.wild[card]));
    return { own, unseen, outOfStock, reshuffled, plain: plain2, wild };
  }
  function expectedHand({ rules, history, sizes, stockSize, faceDown }, { unseen, outOfStock, plain: plain2 }, seat) {
    const [row, size] = [history[seat], sizes[seat]];
    const could = CARDS.map(
      (card) => plain2[card] ? Math.min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]) : row[COULD_WILD]
    );
    const sharedOut = (cards, copies, weightOf) => {
      const weights = copies.map((n, card) => n * weightOf(could[card]));
      const each = cards / Math.max(sum(weights), DOUBT);
      return weights.map((weight, card) => Math.min(weight * each, copies[card]));
    };
    const taken = stockSize ? Math.min(row[COULD_RECYCLED], size) : 0;
    const hasOneHolder = rules.players === 2 && !faceDown;
    const old = hasOneHolder ? outOfStock : sharedOut(size - taken, outOfStock, (n) => clip(n - taken, DOUBT, 1));
    const fresh = hasOneHolder ? Math.max(size - sum(old), 0) : taken;
    const inStock = unseen.map((n, card) => n - outOfStock[card]);
    return addTo(
      sharedOut(fresh, inStock, (n) => Math.max(Math.min(n, taken), DOUBT)),
      old
    );
  }
  function afterTheTurn(table) {
    const isPending = !["turn", "over"].includes(table.decision);
    const { direction, skips, penalty } = isPending ? effectOfTurn(table) : { ...table, skips: 0 };
    const { players } = table.rules;
    return { direction, penalty, nextTurn: (table.turn + (skips + 1) * direction + players) % players };
  }
  function totals(copies, plain2, groups, groupOf) {
    const found = Array(groups).fill(0);
    for (const card of CARDS) if (plain2[card]) found[groupOf(card)] += copies[card];
    return found;
  }
  var bySuit = (copies, plain2) => totals(copies, plain2, SUITS.length, suitOf);
  var share = (part, whole) => Math.min(part / Math.max(whole, 1), 1);
  var times = (numbers, factors) => numbers.map((n, place) => n * factors[place]);
  function bridges(copies, plain2) {
    const ranks = totals(copies, plain2, 13, rankOf);
    return copies.map((n, card) => plain2[card] ? ranks[rankOf(card)] - n : 0);
  }
  function following(copies, plain2) {
    const suits = bySuit(copies, plain2);
    return bridges(copies, plain2).map((n, card) => plain2[card] ? n + suits[suitOf(card)] : 0);
  }
  function ofCards({ table, rules, legal, own, unseen, outOfStock, plain: plain2, wild, hands }) {
    const byCard = (numberOf) => CARDS.map((card) => rules.copies[card] ? Number(numberOf(card)) : 0);
    const skipped = byCard((card) => seatsSkipped(rules, card));
    return {
      wild,
      points: byCard((card) => pointsOf(rules, card)),
      draw: byCard((card) => rules.effect[card].draw),
      answers: byCard((card) => rules.effect[card].cancels || rules.effect[card].stacks / 2),
      skips: skipped.map((seats) => seats === rules.players - 1 ? 1 : seats / 2),
      reverses: byCard((card) => rules.effect[card].reverse && rules.players > 2),
      held: own,
      playable: byCard((card) => legal.includes(card)),
      top: byCard((card) => card === table.top),
      unseen,
      out_of_stock: outOfStock,
      own_followers: following(own, plain2).map((n, card) => n - Math.min(own[card], plain2[card])),
      unseen_followers: following(unseen, plain2),
      next_holds: hands[1]
    };
  }
  function ofSuits({ table, rules, own, unseen, plain: plain2, seats, hands }) {
    const channels = {
      in_play: range(4).map((suit) => suit === table.suit && !suitIsOpen(table)),
      in_deck: [...SUITS].map((suit) => rules.suits.includes(suit)),
      held: bySuit(own, plain2),
      unseen: bySuit(unseen, plain2),
      own_bridges: bySuit(times(own, bridges(own, plain2).map(Math.sign)), plain2),
      unseen_bridges: bySuit(times(own, bridges(unseen, plain2)), plain2)
    };
    for (const [who, place] of Object.entries({ next: 1, second: 2, previous: rules.players - 1 })) {
      if (place === rules.players) continue;
      const size = table.sizes[seats[place]];
      const shown = (column) => [...table.history[seats[place]].subarray(column, column + 4)];
      channels[`${who}_holds`] = bySuit(hands[place], plain2);
      channels[`${who}_could`] = shown(COULD_SUIT).map((cards) => share(cards, size));
      channels[`${who}_likely`] = shown(LIKELY_SUIT).map((cards) => share(cards, size));
      channels[`${who}_wanted`] = shown(WANTED);
      channels[`${who}_left`] = shown(LEFT);
    }
    return channels;
  }
  function ofSeats({ table, rules, seat: observer, scores, seats, ahead }) {
    const is = (who) => seats.map((seat) => seat === who && table.decision !== "over");
    const shown = (column) => seats.map((seat, place) => place ? table.history[seat][column] : 0);
    const sizes = seats.map((seat) => table.sizes[seat]);
    return {
      present: seats.map(() => 1),
      own_side: seats.map((seat) => arePartners(rules, observer, seat)),
      decides: is(table.player),
      has_turn: is(table.turn),
      plays_next: is(ahead.nextTurn),
      cards: sizes,
      one_card: sizes.map((size) => size === 1),
      could_wild: shown(COULD_WILD).map((cards, place) => share(cards, sizes[place])),
      fresh: shown(COULD_RECYCLED).map((cards, place) => share(cards, sizes[place])),
      surprises: shown(SURPRISES),
      score: rules.target && seats.map((seat) => share(scores[seat], rules.target)),
      points_to_go: rules.target && seats.map((seat) => Math.max(rules.target - scores[seat], 0))
    };
  }
  function ofTable({ table, rules, seat: observer, legal, own, unseen, wild, reshuffled, seats, ahead }) {
    const opponents = seats.filter((seat) => !arePartners(rules, observer, seat));
    const points = CARDS.map((card) => pointsOf(rules, card));
    const answers2 = rules.effect.map(({ stacks, cancels }) => Number(stacks || cancels));
    const chosen = ["last_card", "scoring", "starter", "drawn_card", "stacking"];
    return {
      ...rules,
      ...Object.fromEntries(chosen.map((option) => [`${option}_${rules[option]}`, 1])),
      players: rules.players - 2,
      two_players: rules.players === 2,
      has_target: rules.target > 0,
      deck_size: rules.cards.length,
      max_draws: rules.max_draws && 1 / rules.max_draws,
      target: rules.target && 100 / rules.target,
      max_moves: 100 / rules.max_moves,
      ...Object.fromEntries(DECISIONS.map((decision) => [decision, decision === table.decision])),
      can_play: legal.some((action) => action <= JOKER),
      wild_on_top: wild[table.top],
      penalty: table.decision !== "over" && ahead.penalty,
      reversing: ahead.direction !== table.direction && rules.players > 2,
      set_size: table.decision !== "over" && table.setCards.length,
      draws: table.draws,
      passes: table.passes,
      age: table.moves,
      stock: table.stockSize,
      stock_empty: table.stockSize === 0,
      discards: table.pileSize + table.faceDown,
      face_down: table.faceDown,
      reshuffled,
      own_points: dot(own, points),
      unseen_points: dot(unseen, points),
      own_wilds: dot(own, wild),
      unseen_wilds: dot(unseen, wild),
      own_answers: dot(own, answers2),
      unseen_answers: dot(unseen, answers2),
      previous_cards: table.sizes[seats.at(-1)],
      fewest_cards: Math.min(...opponents.map((seat) => table.sizes[seat])),
      surprises: sum(opponents.map((seat) => table.history[seat][SURPRISES]))
    };
  }

  // web/bot/observe.mjs
  function encode(position, version = 0) {
    const mask = new Uint8Array(ACTION_NAMES.length);
    for (const action of position.legal) mask[action] = 1;
    return { observation: [rowOfV0, rowOfV1][version](position), mask };
  }

  // web/bot/play_style.mjs
  var PlayStyle = class {
    constructor(policy, { level = "hard", brisk = policy.brisk ?? false }) {
      this.careless = CARELESS[level];
      this.brisk = brisk;
      this.isToldLateness = policy.observation_version === 0 && (policy.hurries ?? policy.brisk);
      this.places = LAYOUTS[policy.observation_version].style;
    }
    /** What the policy is shown, in place. `moves` are the actions of the hand so far; without them, it is young. */
    apply({ observation, mask }, moves) {
      const { by_choice, penalty, reshuffle, surprises } = this.places;
      const isAlways = this.brisk === true || this.careless;
      if (this.brisk && (isAlways || observation[reshuffle] && !surprises.some((place) => observation[place]))) {
        observation[by_choice] = 0;
        if (!observation[penalty] && mask.subarray(0, NAME_SUIT).includes(1)) mask[DRAW] = 0;
      }
      if (this.brisk && this.isToldLateness && moves !== void 0) {
        observation[LAYOUT.to_act[0]] = lateness(observation[LAYOUT.target[0]] ? moves - GRACE : moves);
      }
      if (this.careless) mask.set(sensible(observation, mask, this.places));
      return { observation, mask };
    }
    /** The `action`, and a `weightOf` each that is in proportion to its probability. */
    choose({ scores, best, observation, mask }, random) {
      const { careless } = this;
      if (!careless) return { action: best, weightOf: (each) => mask[each] * Math.exp(scores[each] - scores[best]) };
      const ticketsOf = (each) => mask[each] * (isWild(observation, each, this.places) ? LURE_OF_A_WILD : 1);
      const tickets = [...mask.keys()].flatMap((each) => Array(ticketsOf(each)).fill(each));
      return {
        action: random() < careless ? tickets[Math.floor(random() * tickets.length)] ?? best : best,
        weightOf: (each) => careless * ticketsOf(each) / tickets.length + (1 - careless) * (each === best)
      };
    }
  };
  var lateness = (moves) => clip(Math.floor((moves - LATE_FROM) / LATER_EVERY) + 1, 0, LATEST);
  var isWild = (observation, action, { wild }) => action === JOKER || action < JOKER && observation[wild[action]] > 0;
  function sensible(observation, mask, { held, wild }) {
    const holds2 = (suit) => held.some((at, card) => observation[at] && !observation[wild[card]] && suitOf(card) === suit);
    const isSensible = (action) => action <= JOKER || action >= CALL || action < DRAW && holds2(action - NAME_SUIT);
    const narrowed = mask.map((isLegal, action) => isLegal && isSensible(action));
    return narrowed.includes(1) ? narrowed : mask;
  }

  // web/bot/layer.mjs
  var Layer = class {
    /** `weight` goes by output, as in torch. */
    constructor(weight, bias) {
      const inputs = weight.length / bias.length;
      this.bias = bias;
      this.byInput = weight.map((_, at) => weight[at % bias.length * inputs + Math.floor(at / bias.length)]);
      this.outputs = new Float64Array(bias.length);
      this.rows = new Int32Array(inputs + 3);
      this.factors = new Float64Array(inputs + 3);
    }
    /** The inputs come in parts, end to end. */
    apply(parts) {
      const { byInput, rows, factors, outputs } = this;
      outputs.set(this.bias);
      const width = outputs.length;
      const count = this.#gather(parts);
      for (let at = 0; at < count; at += 4) {
        const a = factors[at], b = factors[at + 1], c = factors[at + 2], d = factors[at + 3];
        const i = rows[at], j = rows[at + 1], k = rows[at + 2], l = rows[at + 3];
        for (let out = 0; out < width; out++) {
          outputs[out] += a * byInput[i + out] + b * byInput[j + out] + c * byInput[k + out] + d * byInput[l + out];
        }
      }
      const copy = [];
      for (let out = 0; out < width; out++) copy.push(outputs[out]);
      return copy;
    }
    /** Lists the inputs that are not zero, with where their weights start, and counts them. */
    #gather(parts) {
      let count = 0;
      let row = 0;
      for (const part of parts) {
        for (let place = 0; place < part.length; place++, row += this.bias.length) {
          if (part[place] === 0) continue;
          this.rows[count] = row;
          this.factors[count++] = part[place];
        }
      }
      this.factors.fill(0, count, count + 3);
      return count;
    }
  };

  // web/bot/policy.mjs
  var { NETWORK, OBSERVATION_VERSION, forward, usualSource } = exported;
  var HEADER_START = 8;
  var NODE_FILES = "node:fs/promises";
  async function fetchBytes(source) {
    if (ArrayBuffer.isView(source)) return { bytes: new Uint8Array(source.buffer, source.byteOffset, source.byteLength) };
    if (source?.byteLength !== void 0) return { bytes: new Uint8Array(source) };
    if (typeof source !== "string" && !(source instanceof URL)) {
      throw new TypeError(`loadBot takes the bytes of policy.bin or its URL, not ${quote(source)}`);
    }
    const address = /^data:/i.test(source) ? "the data URL" : String(source);
    const isFile = globalThis.process?.versions?.node && !/^(https?|data|blob):/i.test(source);
    return { bytes: await (isFile ? fromFile(source) : fromWeb(source, address)), address };
  }
  async function fromFile(source) {
    const files = globalThis.process.getBuiltinModule?.(NODE_FILES) ?? await import(
      /* @vite-ignore */
      /* webpackIgnore: true */
      NODE_FILES
    );
    return files.readFile(/^file:/i.test(source) ? new URL(source) : source);
  }
  async function fromWeb(source, address) {
    const response = await fetch(source).catch((cause) => {
      throw new TypeError(`cannot load ${address}: ${cause.message}`, { cause });
    });
    if (!response.ok) throw new Error(`cannot load ${address}: HTTP ${response.status}, which is not a policy`);
    return new Uint8Array(await response.arrayBuffer());
  }
  function readPolicy(bytes, address) {
    const { header, tensors, weights } = split(bytes, address);
    if (!(header.version <= POLICY_VERSION)) {
      throw new Error(`policy.bin has version ${header.version}, which this bot.mjs cannot read; export both again`);
    }
    const network = header.version === 1 ? FIRST_NETWORK : header.network;
    if (network !== NETWORK || header.observation_version !== OBSERVATION_VERSION) {
      throw new Error(`policy.bin needs the network ${quote(network)}, but bot.mjs has ${NETWORK}; export both again`);
    }
    if (weights.length !== Math.max(...Object.values(tensors).map((tensor) => tensor.data_offsets[1]))) {
      throw new Error("policy.bin is truncated or damaged");
    }
    const bytesOf = (name) => weights.subarray(...tensors[name].data_offsets);
    if (header.checksum && header.checksum !== checksumOf(Object.keys(tensors).sort().map(bytesOf))) {
      throw new Error("policy.bin is damaged: its weights do not match its checksum");
    }
    const names = Object.keys(tensors).flatMap((name) => name.endsWith(".bias") ? [name.replace(".bias", "")] : []);
    const read = (name) => {
      const tensor = new Float32Array(new Uint8Array(bytesOf(name)).buffer);
      if (!tensor.every(Number.isFinite)) throw new Error("policy.bin is damaged");
      return tensor;
    };
    const layers = names.map((name) => [name, new Layer(read(`${name}.weight`), read(`${name}.bias`))]);
    return { ...header, layers: Object.fromEntries(layers) };
  }
  function split(bytes, address) {
    try {
      const end = HEADER_START + new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0, true);
      const { __metadata__, ...tensors } = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_START, end)));
      return { header: JSON.parse(__metadata__[HEADER_KEY]), tensors, weights: bytes.subarray(end) };
    } catch (cause) {
      throw new Error(whyUnreadable(bytes, address), { cause });
    }
  }
  function whyUnreadable(bytes, address) {
    if (!address) return "policy.bin is truncated, or is not a Crazy Eights policy";
    const start = new TextDecoder().decode(bytes.subarray(0, 200));
    if (start.startsWith('{"', HEADER_START) || start.includes("__metadata__")) return `${address} is truncated`;
    const found = /^\s*</.test(start) ? "a web page" : `${bytes.length} bytes of something else`;
    return `what was fetched from ${address} is not a Crazy Eights policy, but ${found}; check the address of policy.bin`;
  }
  var CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
    for (let bit = 0; bit < 8; bit++) remainder = remainder >>> 1 ^ (remainder & 1 ? 3988292384 : 0);
    return remainder;
  });
  function checksumOf(parts) {
    let total = -1;
    for (const bytes of parts) {
      for (let place = 0; place < bytes.length; place++) total = CRC_TABLE[(total ^ bytes[place]) & 255] ^ total >>> 8;
    }
    return `crc32:${(~total >>> 0).toString(16).padStart(8, "0")}`;
  }

  // web/bot/judge.mjs
  var OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");
  var Judge = class {
    constructor(policy, options) {
      this.policy = policy;
      this.style = new PlayStyle(policy, options);
      this.knowsChances = policy.reward === "win";
    }
    assess({ observation, mask, moves }) {
      const row = rowOf(OBSERVATION_VERSION, observation);
      if (!row || mask?.length !== ACTION_NAMES.length) throw new TypeError("assess takes what observe(view) returns");
      const shown = this.style.apply({ observation: row, mask: new Uint8Array(mask) }, moves);
      return forward(this.policy, shown.observation, shown.mask);
    }
    /** What it is shown, each action's score, the `best` action, and the chance of winning after one that it likes. */
    weigh(position) {
      const { observation, mask } = this.style.apply(observed(position), position.table.moves);
      const { scores, value } = forward(this.policy, observation, mask);
      const chanceAfter = (action) => this.knowsChances ? chanceOf(value, position, action) : null;
      return { observation, mask, scores, best: bestOf(position.legal, (each) => scores[each]), chanceAfter };
    }
    /** A move, with the probability of each legal one. */
    choose(position, random) {
      const weighed = this.weigh(position);
      const { action, weightOf } = this.style.choose(weighed, random);
      const isCertain = this.policy.algo === "dqn" && !this.style.careless;
      const legal = [...position.spellings.keys()];
      const weights = legal.map(isCertain ? (each) => Number(each === action) : weightOf);
      const total = sum(weights);
      return {
        action,
        move: position.spellings.get(action),
        probabilities: Object.fromEntries(legal.map((each, place) => [ACTION_NAMES[each], weights[place] / total])),
        winChance: weighed.chanceAfter(action)
      };
    }
    /** Whether the rules and its style let it draw by choice. */
    mayDrawByChoice(position) {
      return this.style.apply(observed(position)).observation[this.style.places.by_choice] > 0;
    }
  };
  function observed(position, version = OBSERVATION_VERSION) {
    if (position.statedRules) requireShown(version, position.statedRules);
    return encode(position, version);
  }
  function chanceOf(value, { table, hand }, action) {
    const { sides, target } = table.rules;
    if (!target && hand.length === 1 && action <= JOKER) return 1;
    return clip((value * (sides - 1) + 1) / sides, 0, 1);
  }
  function untrainedOptionsOf({ policy, style: { brisk } }) {
    const ways = brisk === "auto" ? [true, false] : [brisk];
    const fingerprints = policy.rules.flatMap((source) => ways.map((way) => fingerprint(readRules(source), way)));
    const known = new Map(fingerprints.map((each) => [each.join(), each]));
    return (rules) => {
      const cut = [rules.ranks && "ranks", rules.suits.length < SUITS.length && "suits"].filter(Boolean);
      const unmixed = [...cut, ...houseOptionsOf(rules)];
      if (policy.mixtures && !unmixed.length) return [];
      const wanted = fingerprint(rules, brisk === true);
      if (known.has(wanted.join())) return [];
      if (policy.mixtures) return unmixed;
      return [...known.values()].map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place])).reduce((closest, names) => names.length < closest.length ? names : closest, OPTION_NAMES);
    };
  }
  function fingerprint(given, brisk) {
    const rules = { ...given, voluntary_draw: given.voluntary_draw && !brisk };
    const brief = (effect) => effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])];
    const points = rules.cards.filter((card) => ownPoints(rules, card));
    const tables = { effects: rules.effect.map(brief), points: points.map((card) => [card, pointsOf(rules, card)]) };
    return OPTION_NAMES.map((name) => tables[name]?.join(";") ?? `${rules[name]}`);
  }

  // web/bot/replay.mjs
  function followRules(table, events, decision) {
    const told = [];
    let passed = null;
    const canMove = (seat, action) => {
      const lent = action <= JOKER && table.pile[action] < table.rules.copies[action] ? [action] : [];
      return seat === table.player && legalActions(table, lent, action).includes(action);
    };
    const endSet = () => canMove(table.decision === "set" ? table.turn : passed, PASS) && told.push(...table.move(PASS));
    for (const [place, event] of events.entries()) {
      const { seat, type, action, cards } = event;
      if (action === null) continue;
      const endsSet = action === PASS && table.decision === "set" && seat === table.turn;
      if (!(canMove(seat, action) || endSet() && canMove(seat, action))) {
        const move = `${type.replace("suit", "name")} ${action < DRAW ? ACTION_NAMES[action] : "here"}`;
        const state = `${codeOf(table.top)} is on top and seat ${table.player} has the decision '${table.decision}'`;
        refuse(`events.${place}`, `seat ${seat} cannot ${move}; ${state}`);
      }
      [event.owed, passed] = [table.penalty > 0, endsSet ? seat : null];
      told.push(...table.move(action));
      if (cards !== null && cards !== told.at(-1).cards)
        refuse(`events.${place}.cards`, `should be ${told.at(-1).cards}`);
    }
    if (table.decision !== decision) endSet();
    return told;
  }
  var Replay = class {
    #actor = null;
    // who moved in the latest turn
    #owes = () => true;
    // whether a seat can owe the pending penalty
    #last = null;
    // the latest event
    constructor(table, knowsStock = true, knowsSuit = true) {
      this.table = table;
      this.rules = table.rules;
      this.knowsStock = knowsStock;
      this.earlierInSet = table.setCards;
      this.knowsSuit = knowsSuit;
    }
    /**
     * Gives each event its number of `cards`. Unless the seat that asks `hasTurn`, the last card has not had its effect
     * yet. An `eager` site reshuffles as soon as the stock is empty.
     */
    follow(events, hasTurn2, eager = false) {
      const { table } = this;
      const waiting = hasTurn2 ? null : events.findLast((event) => event.type === "play");
      events.forEach((event, place) => {
        if (event.type === "reshuffle") this.#hearOfReshuffle(eager, events[place + 1]?.cards ?? 0);
        else if (this.#continuesSet(event)) {
          table.decision = "set";
          this.#play(event, event === waiting);
        } else if (!this.#answer(event)) this.#makeWay(event, event === waiting);
        this.#last = event;
        if (eager && event.cards && this.knowsStock && !table.stockSize && cardsToDraw(table)) table.reshuffle();
      });
      this.#finishPlay();
      table.moves = events.filter((event) => event.action !== null).length;
      return this;
    }
    letStarterAct() {
      if (this.rules.starter === "acts") this.table.decision = "suit";
      this.#finishPlay();
      return this;
    }
    owedBy(seat) {
      return this.#owes(seat) ? this.table.penalty : 0;
    }
    /** The order of the seats shows a reverse that no event did, such as a starter's. */
    turnTo(seat) {
      const [{ table }, actor, { players, effect }] = [this, this.#actor, this.rules];
      if (actor !== null && actor !== seat) {
        const reaches = (sign) => (actor + sign * (table.turn - actor || table.direction) + players) % players === seat;
        if (reaches(-1) && !reaches(1) && effect.some((each) => each.reverse)) table.direction *= -1;
        table.draws = 0;
      }
      table.player = table.turn = this.#actor = seat;
    }
    /** The events decide, since the table's sizes may be only a guess. */
    #continuesSet({ type, seat, card }) {
      const [{ rules, table }, last] = [this, this.#last];
      if (!rules.sets || type !== "play" || last?.type !== "play" || rules.wild[card]) return false;
      return last.seat === seat && rankOf(last.card) === rankOf(card) && table.setCards.length < LARGEST_SET - 1;
    }
    /** Whether it answers what the rules ask after a play, such as a call. A pass counts whoever makes it. */
    #answer({ type, seat, action }) {
      const { table } = this;
      if (table.decision === "set" && (type !== "pass" || seat !== table.turn)) this.#move(PASS);
      if (table.decision === "turn" || !legalActions(table, [], null).includes(action)) return false;
      if (action !== PASS && seat !== table.player) return false;
      const { stockSize, pileSize } = table;
      [table.stockSize, table.pileSize] = [0, 1];
      this.#move(action);
      [table.stockSize, table.pileSize] = [stockSize, pileSize];
      this.knowsSuit ||= type === "suit";
      return true;
    }
    #makeWay(event, isWaiting) {
      const [{ table }, { type, seat }] = [this, event];
      if (type === "penalty" && !this.#isOwedAndKeepsTurn(seat)) return this.#take(seat, event.cards ??= 1);
      this.#finishPlay();
      if ((type === "play" || type === "pass") && this.#last?.type === "draw" && this.#last.seat === seat) {
        if (type === "pass" && this.rules.drawn_card === "ends_turn" && !this.#last.owed) return;
        if (!this.rules.penalty_ends_turn) table.penalty = 0;
      }
      if (type === "suit") {
        [table.player, table.suit, this.knowsSuit] = [seat, event.suit, true];
        noteNamed(table);
      } else if (type !== "call" && type !== "catch") this.turnTo(seat);
      if (type === "play") this.#play(event, isWaiting);
      else if (type === "draw" || type === "penalty") this.#draw(event);
      else if (type === "pass") this.#pass();
    }
    /** Whether the seat's `penalty` event is the pending one, which it must not owe again as its turn goes on. */
    #isOwedAndKeepsTurn(seat) {
      if (this.rules.penalty_ends_turn || seat === this.#actor) return false;
      this.#finishPlay();
      return this.owedBy(seat) > 0;
    }
    /** Gives the top card its effect, where the events skip what comes before that or go on after a last card. */
    #finishPlay() {
      if (this.table.decision === "turn") return;
      this.table.decision = "suit";
      this.#move(NAME_SUIT + this.table.suit, false);
    }
    #play({ seat, card }, isWaiting) {
      const { table, rules } = this;
      const { stacks, cancels, again } = rules.effect[card];
      if (table.decision !== "set") table.penalty = stacks || cancels ? this.owedBy(seat) : 0;
      table.draws += !this.knowsSuit;
      table.sizes[seat] ||= 1;
      if (isWaiting) table.rules = { ...rules, effect: rules.effect.map(() => NO_EFFECT) };
      this.#move(card);
      [this.earlierInSet, this.knowsSuit] = [[...table.setCards], !rules.wild[card]];
      const comesBack = (again || table.setCards.length) && effectOfTurn(table).skips === rules.players - 1;
      this.#owes = (each) => isWaiting || comesBack || each !== seat;
      this.knowsStock &&= table.pileSize <= MAX_CARDS;
    }
    #draw(event) {
      const [{ table, rules }, { seat }] = [this, event];
      const owed = table.penalty = this.owedBy(seat);
      const cards = event.cards ??= Math.min(owed || 1, MAX_CARDS);
      const isUsual = cards === (owed || 1) && (owed > 0 || this.knowsSuit);
      this.#take(seat, cards, isUsual);
      const draws = owed ? Math.max(cards - owed, 0) * !rules.penalty_ends_turn : 1;
      if (!isUsual) [table.passes, table.penalty, table.draws] = [0, Math.max(owed - cards, 0), table.draws + draws];
      table.draws = rules.drawn_card === "ends_turn" ? 0 : Math.min(table.draws, MAX_CARDS);
      [this.#owes, event.owed] = [(each) => each === seat, !draws];
    }
    #pass() {
      const { table, rules } = this;
      if (table.draws && (table.stockSize || rules.reshuffle)) table.draws = Infinity;
      this.#move(PASS, this.knowsSuit);
      [table.passes, table.decision] = [Math.min(table.passes, rules.players - 1), "turn"];
    }
    #take(seat, cards, asADraw = false) {
      const { table } = this;
      this.knowsStock &&= cards <= cardsToDraw(table);
      if (!this.knowsStock) table.stockSize = Math.max(table.stockSize, cards);
      if (asADraw) this.#move(DRAW);
      else table.takeCards("penalty", cards, seat);
      table.sizes[seat] = Math.min(table.sizes[seat], MAX_CARDS);
    }
    #hearOfReshuffle(eager, wanted) {
      const { table } = this;
      const comesByItself = this.rules.reshuffle && (eager || table.stockSize < wanted);
      if (this.knowsStock && !table.stockSize) table.reshuffle();
      else if (!(this.knowsStock && comesByItself)) [this.knowsStock, table.pileSize] = [false, 1];
    }
    #move(action, showsCards = true) {
      const [{ table }, { player }] = [this, this.table];
      const row = showsCards ? table.history[player] : table.history[player].slice();
      [table.moves, table.ending] = [0, null];
      table.move(action);
      table.history[player] = row;
    }
  };

  // web/bot/strict.mjs
  function replayStrictly(stated) {
    const { given, rules, starter, scores, decision } = stated;
    readWhole(given.hand_number ?? 0, "hand_number", 0, Number.MAX_SAFE_INTEGER);
    if (!rules.copies[starter] || cannotStart(rules, starter)) refuse("starter", "must be a plain card of the deck");
    const table = Table.dealt(rules, readSeat(given.dealer, "dealer", rules), starter);
    followRules(table, stated.events, decision);
    checkPublicState(stated, table);
    if (scores.length !== rules.players) refuse("scores", `needs one total for each of ${rules.players} seats`);
    if (scores.some((score, seat) => score !== scores[seat % rules.sides]))
      refuse("scores", "partners always have the same total");
    if (rules.target && decision !== "over" && Math.max(...scores) >= rules.target)
      refuse("scores", "the target is reached");
    checkHand(stated, table);
    return table;
  }
  function checkPublicState(stated, table) {
    const agree = (field, given, reached) => {
      if (`${given}` !== `${reached}`) refuse(field, `the events lead to ${reached}, not ${given}`);
    };
    agree("decision", stated.decision, table.decision);
    agree("top", codeOf(stated.top), codeOf(table.top));
    agree("hand_sizes", stated.sizes, table.sizes);
    agree("stock_size", stated.stockSize ?? table.stockSize, table.stockSize);
    for (const field of ["penalty", "direction", "draws"]) agree(field, stated[field] ?? table[field], table[field]);
    if (!suitIsOpen(table)) agree("suit", SUITS[stated.suit] ?? null, SUITS[table.suit]);
    const codes = (cards) => cards.map(codeOf).join(" ") || "none";
    if (stated.earlierInSet?.length) agree("earlier_in_set", codes(stated.earlierInSet), codes(table.setCards));
  }
  function extraCard(hand, { pile, rules }) {
    const held = copiesOf(hand);
    return CARDS.find((card) => held[card] + pile[card] > rules.copies[card]);
  }
  function checkHand({ given, seat, hand, drawn }, table) {
    const [size, extra] = [table.sizes[seat], extraCard(hand, table)];
    if (hand.length !== size) refuse("hand", `has ${hand.length} cards, but hand_sizes says ${size}`);
    if (extra !== void 0) refuse("hand", `the deck has no ${codeOf(extra)} left for it`);
    if (seat === table.turn && table.draws) {
      if (!hand.includes(drawn)) refuse("drawn", "must be the card in the hand that was just drawn");
    } else if (drawn !== null) {
      refuse("drawn", "must be null, as this seat is not in a turn with a draw");
    }
    if (Array.isArray(given.draws)) {
      readList(given.draws, "draws", MAX_EVENTS, (card, field) => isNone(card) || readCard(card, field));
    }
  }

  // web/bot/lenient.mjs
  function withinTheRules(stated, faults) {
    let { rules, seat, top, drawn, starter } = stated;
    if (!faults.check(rules.copies[top], "top", "a card of the deck")) {
      const isLike = (card) => rules.wild[card] ? rules.wild[top] : suitOf(card) === suitOf(top);
      top = rules.cards.find((card) => !stated.hand.includes(card) && isLike(card)) ?? rules.cards[0];
    }
    const placed = copiesOf([top]);
    const hand = stated.hand.filter((card) => placed[card]++ < rules.copies[card]);
    const sizes = stated.sizes.map((_, each) => each === seat ? hand.length : 0);
    for (const [each, size] of stated.sizes.entries()) {
      if (each !== seat) sizes[each] = Math.min(size, rules.cards.length - 1 - sum(sizes));
    }
    faults.check(hand.length === stated.hand.length, "hand", "cards that the deck has beside the top card");
    faults.check(`${sizes}` === `${stated.sizes}`, "hand_sizes", "sizes that fit the hand and the deck");
    if (!faults.check([null, ...hand].includes(drawn), "drawn", "a card of the hand")) drawn = null;
    const mayHaveDrawn = drawn === null || rules.drawn_card !== "ends_turn";
    if (!faults.check(mayHaveDrawn, "drawn", "null, since a draw ends the turn")) drawn = null;
    if (starter !== null && !faults.check(rules.copies[starter], "starter", "a card of the deck")) starter = null;
    const most = rules.target ? rules.target - 1 : MAX_SCORE;
    const capped = (score, each) => faults.check(score <= most, `scores.${each}`, `at most ${most}`) ? score : most;
    const given = stated.scores.map(capped);
    const scores = given.map((_, one) => Math.max(...given.filter((_2, other) => arePartners(rules, one, other))));
    const areEqual = given.every((score, each) => !score || score === scores[each]);
    faults.check(areEqual, "scores", "the same total for partners");
    return { ...stated, top, hand, sizes, drawn, starter, scores };
  }
  function asPlayed({ rules, events, seat, decision }) {
    const moves = [...events.filter((event) => event.type !== "reshuffle"), { seat, type: decision }];
    const follows = (next, { card, seat: seat2 }) => rules.effect[card]?.reverse && next.seat !== seat2 && ["play", "draw", "turn"].includes(next.type);
    if (rules.players > 2 || !moves.slice(1).some((next, place) => follows(next, moves[place]))) return rules;
    const plain2 = (effect) => Object.values(effect).some(Boolean) ? effect : NO_EFFECT;
    return { ...rules, effect: rules.effect.map((effect) => plain2({ ...effect, reverse: false })) };
  }
  function fitEvidence(stated, offered, faults) {
    const { rules, events, seat, sizes, top, decision } = stated;
    const plays = events.filter((event) => event.type === "play");
    const [hasTurn2, leadToTop] = [decision === "turn", (plays.at(-1)?.card ?? stated.starter ?? top) === top];
    const evidence = { ...stated, offered, plays, hasTurn: hasTurn2, leadToTop };
    let replay = asAWholeHand(evidence);
    if (!replay) {
      if (!faults.check(!areMisnumbered(evidence, trialOf(evidence)), "events", "seats that are numbered as in hand_sizes")) {
        return fitEvidence({ ...stated, events: [] }, offered, faults);
      }
      const before = sizesBefore(events, sizes);
      replay = fromTheDeal(evidence, before) ?? fromAnywhere(evidence, before);
    }
    if (hasTurn2 && leadToTop) replay.turnTo(seat);
    const seen = replay.table;
    faults.check(leadToTop || !events.length, "events", "this hand's, oldest first, up to the play of the top card");
    faults.check(`${seen.sizes}` === `${sizes}`, "events", "moves that lead to hand_sizes");
    const table = positionOf(evidence, replay, faults);
    for (const [each, size] of sizes.entries()) {
      if (leadToTop && seen.sizes[each] === size) table.history[each] = seen.history[each];
      const row = table.history[each];
      if (!replay.knowsStock) row[COULD_RECYCLED] = size;
      for (const suit of stated.lacks[each]) row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = 0;
    }
    const [draws, penalty] = [hasTurn2 ? drawsInTurn(evidence, replay) : 0, penaltyOf(evidence, replay, faults)];
    const { recycled, passes: passes2, moves } = seen;
    return Object.assign(table, { draws, penalty, recycled, passes: leadToTop ? passes2 : 0, moves });
  }
  function asAWholeHand(evidence) {
    const { rules, events, seat, starter, hand, decision } = evidence;
    if (starter === null || cannotStart(rules, starter)) return null;
    const leader = events.find((event) => event.type !== "reshuffle")?.seat ?? seat;
    const dealer = (leader - Table.dealt(rules, 0, starter).player + rules.players) % rules.players;
    const table = Table.dealt(rules, dealer, starter);
    try {
      const ours = followRules(table, events, decision);
      checkPublicState(evidence, table);
      let found = 0;
      for (const { type, seat: seat2, cards } of ours) {
        const event = events[found];
        if (event?.type === type && event.seat === seat2 && (event.cards ?? cards) === cards) found += 1;
      }
      const fits = found === events.length && table.player === seat && extraCard(hand, table) === void 0;
      return fits ? new Replay(table) : null;
    } catch (error) {
      if (error instanceof ViewError) return null;
      throw error;
    }
  }
  function trialOf(evidence) {
    const { rules, events, sizes, starter, hasTurn: hasTurn2 } = evidence;
    if (starter !== null && rules.starter === "acts") {
      const follow = (some) => startingOn(starter, null, sizes, rules, false).letStarterAct().follow(some, hasTurn2);
      const copies = events.map((event) => ({ ...event }));
      follow(copies);
      if (sizesBefore(copies, sizes).every((size) => size === rules.hand_size)) return follow(events);
    }
    return fromAnywhere(evidence, sizes);
  }
  function fromTheDeal({ rules, events, hand, starter, stockSize, hasTurn: hasTurn2, leadToTop }, dealt) {
    if (starter === null || !leadToTop) return null;
    if (stockSize === null && dealt.some((size) => size !== rules.hand_size)) return null;
    for (const eager of [false, true]) {
      const replay = startingOn(starter, null, dealt, rules, true).letStarterAct().follow(events, hasTurn2, eager);
      const { table, knowsStock } = replay;
      if (knowsStock && [null, table.stockSize].includes(stockSize) && extraCard(hand, table) === void 0)
        return replay;
    }
    return null;
  }
  function fromAnywhere({ rules, events, plays, top, suit, hasTurn: hasTurn2 }, sizes) {
    const start = plays.length ? [rules.cards.find((card) => rules.wild[card]), null] : [top, suit];
    return startingOn(...start, sizes, rules, false).follow(events, hasTurn2);
  }
  function startingOn(top, suit, sizes, rules, isDeal) {
    const possible = sizes.map((size) => clip(size, 0, MAX_CARDS));
    const table = new Table(rules, possible, [top]);
    table.suit = suit ?? table.suit;
    return new Replay(table, isDeal && table.stockSize >= 0, suit !== null || !rules.wild[top]);
  }
  function sizesBefore(events, sizes) {
    const before = [...sizes];
    for (const { type, seat = 0, cards } of events) before[seat] += (type === "play") - cards;
    return before;
  }
  function areMisnumbered({ rules, events, seat, sizes, hasTurn: hasTurn2 }, trial) {
    const last = events.findLast((event) => ["play", "draw", "pass"].includes(event.type));
    if (!last || !hasTurn2) return false;
    const arePlain = (cards) => cards.every((card) => rules.effect[card] === NO_EFFECT);
    const hasPlayed = last.type === "play" && last.seat === seat && arePlain([last.card, ...trial.earlierInSet]);
    const mayHaveEnded = last.owed || rules.max_draws || rules.drawn_card === "ends_turn";
    const isDrawing = last.type === "draw" && last.seat !== seat && !mayHaveEnded;
    const isWhole = (shift) => sizesBefore(events, [...sizes.slice(shift), ...sizes.slice(0, shift)]).every((size) => size === rules.hand_size);
    return (hasPlayed || isDrawing) && !isWhole(0) && [...sizes.keys()].some(isWhole);
  }
  function positionOf(evidence, replay, faults) {
    const { rules, seat, sizes, top, suit, decision, stockSize, plays, leadToTop } = evidence;
    if (evidence.hasTurn && rules.wild[top] && suit === null) {
      faults.check(leadToTop && plays.length && replay.knowsSuit, "suit", "the suit that was named for the top card");
    }
    const [seen, setCards] = [replay.table, earlierInSetOf(evidence, replay, faults)];
    const table = new Table(rules, sizes, [top, ...knownDiscards(evidence, replay, setCards, faults)]);
    table.setCards = setCards;
    const counted = replay.knowsStock ? seen.stockSize : youngStock(evidence, table);
    table.faceDown = Math.max(table.stockSize - (stockSize ?? counted), 0);
    table.stockSize -= table.faceDown;
    faults.check((stockSize ?? 0) <= table.stockSize, "stock_size", `at most ${table.stockSize}`);
    const downToOne = [...sizes.keys()].filter((each) => !arePartners(rules, each, seat) && sizes[each] === 1);
    const silent = [evidence.silent, plays.at(-1)?.seat, ...downToOne].find((each) => downToOne.includes(each)) ?? seat;
    table.suit = suit ?? (leadToTop && rules.wild[top] ? seen : table).suit;
    table.direction = evidence.direction ?? seen.direction;
    return Object.assign(table, { decision, player: seat, turn: decision === "catch" ? silent : seat });
  }
  function youngStock({ rules, seat, sizes, top, drawn, penalty, hasTurn: hasTurn2 }, { stockSize, pileSize, setCards }) {
    const shed = sum(sizes.map((size, each) => Math.max(rules.hand_size - size + (each === seat && drawn !== null), 0)));
    const startersPenalty = rules.starter === "acts" ? rules.effect[top].draw : 0;
    const inThisTurn = (cannotStart(rules, top) || penalty > startersPenalty || !hasTurn2) + setCards.length;
    return Math.max(stockSize + pileSize - 1 - Math.max(shed, inThisTurn, pileSize - 1), 0);
  }
  function earlierInSetOf({ rules, hand, top, earlierInSet, hasTurn: hasTurn2, leadToTop }, replay, faults) {
    const isStated = Boolean(earlierInSet?.length);
    const [cards, placed] = [isStated ? earlierInSet : leadToTop ? replay.earlierInSet : [], copiesOf([top, ...hand])];
    const waits = rules.sets && !hasTurn2 && !rules.wild[top];
    const fit = waits && cards.every((card) => rankOf(card) === rankOf(top) && placed[card]++ < rules.copies[card]);
    faults.check(fit || !isStated, "earlier_in_set", "cards of the top card's set, while its effects wait");
    return fit ? [...cards] : [];
  }
  function knownDiscards(evidence, replay, setCards, faults) {
    const { rules, sizes, hand, top, starter, stockSize, gone, plays, leadToTop } = evidence;
    const first = replay.knowsStock ? [starter] : plays.length ? [] : [top];
    const pile = [...first, ...plays.map((play) => play.card)].slice(-replay.table.pileSize);
    const room = rules.cards.length - 1 - sum(sizes) - (stockSize ?? 0);
    const [known, placed] = [[], copiesOf([top, ...hand])];
    for (const card of gone ?? pile.reverse().slice(Number(leadToTop))) {
      if (known.length < room && placed[card]++ < rules.copies[card]) known.push(card);
      else if (!gone) break;
    }
    faults.check((gone?.length ?? 0) <= known.length, "gone", "only cards that can lie under the top card");
    const [listed, counted] = [copiesOf(known), copiesOf([])];
    const missing = setCards.filter((card) => ++counted[card] > listed[card]).sort(ascending);
    return [...known, ...missing.slice(0, Math.max(room - known.length, 0))];
  }
  function penaltyOf({ rules, seat, top, penalty, offered, hasTurn: hasTurn2, leadToTop }, replay, faults) {
    const answersAny = (card) => rules.stacking === "any" && (rules.effect[card].stacks || rules.effect[card].cancels);
    const answers2 = (action) => action > JOKER || rankOf(action) === rankOf(top) || answersAny(action);
    if (offered && hasTurn2 && !(offered.includes(DRAW) && offered.every(answers2))) {
      faults.check(!penalty, "penalty", "0, unless legal has just draw and its answers");
      return 0;
    }
    return penalty ?? (leadToTop ? replay.owedBy(seat) : 0);
  }
  function drawsInTurn({ rules, hand, drawn, draws, offered, leadToTop }, { table, knowsStock }) {
    const seen = leadToTop ? table.draws : 0;
    const least = Math.max(draws ?? seen, Number(drawn !== null));
    const isCounted = draws !== null || seen && (knowsStock || table.moves > seen);
    if (isCounted || !least || least >= (rules.max_draws ?? 0)) return least;
    const most = rules.drawn_card === "ends_turn" ? 1 : Math.min(rules.max_draws, hand.length - 1);
    if (!offered && most > 1) {
      refuse("draws", `is needed, since these rules limit them: say how many this turn has had, 1 to ${most}`);
    }
    return offered?.includes(PASS) && !offered.includes(DRAW) ? rules.max_draws : least;
  }

  // web/bot/decision.mjs
  function decisionAmong(offered) {
    if (offered.some((action) => action <= JOKER || action === DRAW)) return "turn";
    if (offered.some((action) => action < DRAW)) return "suit";
    return offered.includes(CALL) ? "call" : offered.includes(CATCH) ? "catch" : "turn";
  }
  function isInASet({ rules, seat, hand, top, drawn, draws, events }, offered, stated) {
    const [cards, isOfRank] = [(offered ?? []).filter((each) => each !== PASS), (card) => rankOf(card) === rankOf(top)];
    if (!rules.sets || rules.wild[top] || cards.some((action) => action > JOKER)) return false;
    if (stated === "set") return true;
    if (hand.includes(drawn) || draws || stated && !offered || !cards.every(isOfRank)) return false;
    const [moves, isOwn] = [
      events.filter((event) => event.action !== null),
      (event, type) => event?.seat === seat && event.type === type
    ];
    if (cards.length && offered.includes(PASS)) return !isOwn(moves.at(-1), "draw");
    const run = moves.slice(moves.findLastIndex((event) => !isOwn(event, "play")) + 1).map((event) => event.card);
    const skips = sum(run.filter(isOfRank).map((card) => seatsSkipped(rules, card)));
    return run.at(-1) === top && skips < rules.players - 1;
  }

  // web/bot/stated.mjs
  var LENIENT_FIELDS = [...VIEW_FIELDS, "gone", "lacks", "silent"];
  var NEEDED_IF_STRICT = ["decision", "stock_size", "starter"];
  function readStated(view, offered, faults) {
    const [data, { strict }] = [parsed(view, "view"), faults];
    if (!isObject(data)) expected("view", "an object", data);
    if (strict && data.version !== void 0) readVersion(data.version, "version", VIEW_VERSION);
    const given = faults.fields(data, strict ? VIEW_FIELDS : LENIENT_FIELDS);
    if (strict) readVersion(given.version, "version", VIEW_VERSION);
    const sizes = readList(splitNumbers(given.hand_sizes), "hand_sizes", MAX_PLAYERS, readSize);
    if (!strict && sizes.length < 2) refuse("hand_sizes", `needs one for each of 2 to ${MAX_PLAYERS} players`);
    const rules = readRules(given.rules, strict ? {} : { players: sizes.length });
    const field = (read, name, ...limits) => faults[strict && NEEDED_IF_STRICT.includes(name) ? "needed" : "optional"](read, given[name], name, ...limits);
    const decisions = DECISIONS.filter((each) => strict || each !== "over" && (each !== "set" || rules.sets));
    const own = offered ? new Faults(false).optional(readChoice, given.decision, "decision", decisions) : field(readChoice, "decision", decisions);
    const decision = offered ? decisionAmong(offered) : own === null || own === "set" && !strict ? "turn" : own;
    const stated = {
      given,
      rules,
      sizes,
      seat: readSeat(strict ? given.seat : given.seat ?? 0, "seat", rules),
      hand: readList(splitCards(given.hand, "hand"), "hand", MAX_CARDS, readCard).sort(ascending),
      top: readCard(given.top, "top"),
      drawn: strict || decision === "turn" ? field(readCard, "drawn") : null,
      draws: Array.isArray(given.draws) ? null : field(readSize, "draws"),
      suit: strict && given.suit !== null ? readSuit(given.suit, "suit") : field(readSuit, "suit"),
      penalty: field(readWhole, "penalty", 0, MAX_EVENTS),
      direction: field(readWhole, "direction", -1, 1),
      stockSize: field(readSize, "stock_size"),
      starter: field(readCard, "starter"),
      gone: field(splitCards, "gone"),
      earlierInSet: field(splitCards, "earlier_in_set"),
      silent: field(readSeat, "silent", rules),
      decision
    };
    if (!strict && !faults.check(stated.direction !== 0, "direction", "1 or -1")) stated.direction = null;
    stated.gone &&= faults.each(readCard, stated.gone, "gone");
    stated.earlierInSet &&= faults.each(readCard, stated.earlierInSet, "earlier_in_set");
    Object.assign(stated, readBySeat(given, rules, faults), { events: readEvents(given.events, rules, faults) });
    if (strict) return stated;
    if (decision === "turn" && isInASet(stated, offered, own)) return { ...stated, decision: "set", drawn: null };
    faults.check(offered || own !== "set", "decision", "set only on a card that is not wild");
    return stated;
  }
  function readBySeat(given, rules, faults) {
    const readScore = (score, field) => readWhole(score, field, 0, MAX_SCORE);
    if (faults.strict) {
      const scores2 = readList(given.scores, "scores", MAX_PLAYERS, readScore);
      const bySide = scores2.length === rules.sides;
      return { scores: bySide ? Array.from({ length: rules.players }, (_, seat) => scores2[seat % rules.sides]) : scores2 };
    }
    function* bySeat(items, field) {
      for (const [key, item] of faults.optional(splitBySeat, items, field) ?? []) {
        const seat = faults.needed(readSeat, key, `${field}.${key}`, rules);
        if (seat !== null) yield [seat, item];
      }
    }
    const [scores, lacks] = [Array(rules.players).fill(0), Array.from({ length: rules.players }, () => [])];
    for (const [seat, total] of bySeat(splitNumbers(given.scores), "scores")) {
      scores[seat] = faults.optional(readScore, total, `scores.${seat}`) ?? 0;
    }
    for (const [seat, suits] of bySeat(given.lacks, "lacks")) {
      lacks[seat].push(...faults.each(readSuit, splitSuits(suits), `lacks.${seat}`));
    }
    return { scores, lacks };
  }
  function readEvents(events, rules, faults) {
    const read = (event, path) => readEvent(event, path, rules, faults);
    if (faults.strict) return readList(events, "events", MAX_EVENTS, read).flat();
    if (isNone(events) || !faults.check(Array.isArray(events), "events", "a list")) return [];
    faults.check(events.length <= MAX_EVENTS, "events", `at most ${MAX_EVENTS}`);
    return [...events.entries()].slice(-MAX_EVENTS).flatMap(([place, event]) => read(event, `events.${place}`));
  }
  function readEvent(data, path, rules, faults) {
    if (!faults.strict && !faults.check(isObject(data), path, "an object")) return [];
    const given = faults.fields(data, EVENT_FIELDS, path);
    const needed = (read, part, ...limits) => faults.needed(read, given[part], `${path}.${part}`, ...limits);
    const type = needed(readChoice, "type", EVENT_TYPES);
    const seat = type === "reshuffle" ? void 0 : needed(readSeat, "seat", rules);
    if (type === null || seat === null) return [];
    const event = { type, seat, action: null, card: null, suit: null, cards: null, owed: false };
    if (type === "reshuffle") return [event];
    const isPlain = type !== "play" && type !== "suit";
    const cards = faults.strict || isPlain ? faults.optional(readSize, given.cards, `${path}.cards`) : null;
    if (type === "draw" || type === "penalty") event.cards = cards;
    if (isPlain) return [type === "penalty" ? event : { ...event, action: ACTION_NAMES.indexOf(type) }];
    const played = [];
    if (type === "play") {
      const card = needed(readCard, "card");
      const counts = () => faults.strict || faults.check(rules.copies[card], `${path}.card`, "a card of the deck");
      if (card === null || !counts()) return [];
      played.push({ ...event, action: card, card });
      if (faults.strict || !rules.wild[card] || isNone(given.suit)) return played;
    }
    const suit = needed(readSuit, "suit");
    return suit === null ? played : [...played, { ...event, type: "suit", action: NAME_SUIT + suit, suit }];
  }

  // web/bot/reading.mjs
  var WAY_OUT = "If your game has no history or reads a rule differently, pass { legal, strict: false }";
  function readView(view, offered = null, faults = new Faults(true)) {
    let stated = readStated(view, offered, faults);
    if (!faults.strict) stated = withinTheRules(stated, faults);
    const table = faults.strict ? replayStrictly(stated) : fitEvidence(stated, offered, faults);
    if (!faults.strict) table.rules = asPlayed(stated);
    const { rules, seat, hand, drawn, scores, events } = stated;
    const allowed = seat === table.player ? legalActions(table, hand, drawn) : [];
    const legal = offered ? worthWeighing(table, offered, faults) : allowed;
    return { table, seat, hand, drawn, scores, legal, events, statedRules: rules };
  }
  function readQuestion(view, { legal, strict = true }) {
    const faults = new Faults(strict);
    const { spellings, namings } = legal == null ? {} : readSpellings(legal, faults);
    const offered = spellings ? [...spellings.keys()].sort(ascending) : null;
    const position = strict ? readStrictly(view, offered) : readView(view, offered, faults);
    const named = new Map(position.legal.map((each) => [each, ACTION_NAMES[each]]));
    return { ...position, spellings: spellings ?? named, namings, ignored: faults.ignored };
  }
  function readSpellings(legal, faults) {
    if (typeof legal === "string" || !legal[Symbol.iterator]) expected("legal", "a list of moves", legal);
    const [moves, spellings, namings] = [[...legal], /* @__PURE__ */ new Map(), /* @__PURE__ */ new Map()];
    if (!moves.length) refuse("legal", "is empty, so there is no move to make");
    const readOffered = (move, place) => {
      const actions = findCardAndSuit(move) ?? [findAction(move)];
      faults.check(actions[0] !== void 0, `legal.${place}`, 'a move such as "8H", "8S hearts", "hearts" or "draw"');
      return [move, ...actions];
    };
    const read = moves.map(readOffered);
    for (const [move, action, naming] of read) {
      if (action !== void 0 && !naming && !spellings.has(action)) spellings.set(action, move);
    }
    for (const [move, card, naming] of read.filter(([, card2, naming2]) => naming2 && !spellings.has(card2))) {
      spellings.set(card, move);
      namings.set(card, (namings.get(card) ?? /* @__PURE__ */ new Map()).set(naming, move));
    }
    return { spellings: spellings.size ? spellings : spellings.set(PASS, moves[0]), namings };
  }
  function readStrictly(view, offered) {
    try {
      const position = readView(view);
      const { table, seat, legal } = position;
      if (table.decision === "over") refuse("decision", "the hand is over; deal the next one, as `nextHand()` does");
      if (seat !== table.player) refuse("seat", `seat ${seat} has no move to make; seat ${table.player} is to act`);
      if (offered && `${offered}` !== `${legal}`) {
        refuse("legal", `the rules allow ${legal.map((action) => ACTION_NAMES[action]).join(", ")}`);
      }
      return position;
    } catch (error) {
      const hasAWayOut = error instanceof ViewError && !error.isNewer && !/^(view$|rules)/.test(error.field);
      if (hasAWayOut) error.message += `. ${WAY_OUT}`;
      throw error;
    }
  }
  function worthWeighing(table, offered, faults) {
    const isAlone = table.decision === "call" || table.decision === "catch";
    faults.check(isAlone || offered.at(-1) < CALL, "legal", 'a call or a catch on its own, as in ["call", "pass"]');
    if (isAlone || table.decision === "set") return offered;
    if (table.decision === "suit") return offered.filter((action) => action >= NAME_SUIT && action < DRAW);
    const moves = offered.filter((action) => action <= JOKER);
    const mayDraw = table.penalty || canDraw(table) && (!moves.length || table.rules.voluntary_draw);
    if (offered.includes(DRAW) && mayDraw) moves.push(DRAW);
    if (offered.includes(PASS) && (!moves.length || table.draws)) moves.push(PASS);
    return moves.length ? moves : [DRAW];
  }

  // web/bot/review.mjs
  var RANKED_FOR_EACH = 3;
  var MOST_CHOICES = 1e3;
  function reviewRecord(judge, record, seat, { hand, most = 5, names = [] }) {
    if (!judge.knowsChances) throw new Error("a policy that was trained for points has no chances to review a game by");
    const { choices, rules } = choicesIn(record, seat, hand);
    const doubts = choices.flatMap((choice) => {
      const position = readQuestion(choice.view, {});
      const { move, scores } = policysMove(judge, position);
      const agrees = choice.played.every((action, place) => action === move[place]);
      const doubt = scores[move[0]] - scores[choice.played[0]] || 1;
      return agrees ? [] : [{ ...choice, position, usual: { move, scores }, doubt }];
    });
    const decisions = doubts.sort((a, b) => b.doubt - a.doubt).slice(0, RANKED_FOR_EACH * most).flatMap((choice) => costOf(choice, new Ranking(judge, choice.position, names, choice.usual))).sort((a, b) => b.loss - a.loss);
    return { chanceOf: stakeOf(rules), choices: choices.length, decisions: decisions.slice(0, most) };
  }
  function choicesIn(record, seat, handNumber) {
    let [choices, rules, namedAt] = [[], null, -1];
    for (const { game, place, moves } of replayed(record)) {
      rules ??= readRules(game.view(seat).rules);
      const counts = game.player === Number(seat) && (handNumber ?? game.handNumber) === game.handNumber;
      if (!counts || place === namedAt) continue;
      const isOpen = game.legalMoves().length > 1;
      if (game.decision === "set" && isOpen) {
        const set = choices.pop();
        if (place < moves.length) choices.push({ ...set, played: [...set.played, moves[place]], isOpen });
      }
      if (game.decision === "set" || place === moves.length) continue;
      const suitAt = place + 1 + (moves[place + 1] === CALL);
      const names = rules.wild[moves[place]] && moves[suitAt] >= NAME_SUIT && moves[suitAt] < DRAW;
      if (names) namedAt = suitAt;
      if (!names && !isOpen && !startsASet(rules, moves[place])) continue;
      const played = names ? [moves[place], moves[suitAt]] : [moves[place]];
      choices.push({ number: place + 1, view: game.view(), played, isOpen: names || isOpen });
      if (choices.length > MOST_CHOICES) choices.shift();
    }
    return { choices: choices.filter(({ isOpen }) => isOpen), rules };
  }
  function costOf({ number, view, played }, ranking) {
    const move = ranking.moves.find((each) => played.every((action, place) => action === each[place])) ?? played;
    if (!ranking.lossOf(move)) return [];
    const { reason, facts, tooCloseToCall } = ranking.against(move);
    const [made, best] = [ranking.entry(move), ranking.entry(ranking.best)];
    return tooCloseToCall ? [] : [{ number, view, played: made, best, loss: made.loss, reason, facts }];
  }

  // web/bot/bot.mjs
  var LAYOUT_NAMES = LAYOUTS.map(({ name }) => name);
  var warnedWithoutABot = /* @__PURE__ */ new Set();
  async function loadBot(source, options) {
    const given = readSettings(options, "loadBot", ["level", "brisk", "random", "untrained"]);
    const { level, brisk, untrained = "warn", random = Math.random } = given;
    const { bytes, address } = await fetchBytes(source === void 0 ? await usualSource() : source);
    const policy = readPolicy(bytes, address);
    const [judge, player] = [new Judge(policy, { brisk }), new Judge(policy, { brisk, level })];
    const untrainedOptions = untrainedOptionsOf(judge);
    const warned = /* @__PURE__ */ new Set();
    function positionOf2(view, settings) {
      const position = readQuestion(view, settings);
      requireShown(OBSERVATION_VERSION, position.statedRules);
      warnOf(position.ignored, warned);
      const [name] = untrained === "ignore" ? [] : untrainedOptions(position.statedRules);
      const [field, problem] = [`rules.${name}`, "the policy was not trained on this setting"];
      if (name && untrained === "throw") refuse(field, problem);
      if (name && !warned.has(field)) {
        console.warn(`${field}: ${problem}; it may play badly`);
        warned.add(field);
      }
      return position;
    }
    return {
      choose: (view, options2) => choiceFor(player, positionOf2(view, viewSettings(options2, "choose")), random),
      analyse(view, options2) {
        const settings = viewSettings(options2, "analyse", "names");
        return analysisFor(judge, positionOf2(view, settings), settings.names);
      },
      review: (record, seat = 0, options2 = {}) => reviewRecord(judge, record, seat, readSettings(options2, "review", ["hand", "most", "names"])),
      assess: (observation) => judge.assess(observation),
      untrained: (rules) => untrainedOptions(readRules(rules)),
      knowsChances: judge.knowsChances
    };
  }
  function legalMoves(view, options) {
    return readWithoutABot(view, viewSettings(options, "legalMoves")).legal.map((action) => ACTION_NAMES[action]);
  }
  function observe(view, options) {
    const { observation: name, ...settings } = viewSettings(options, "observe", "observation");
    const version = name ? LAYOUT_NAMES.indexOf(name) : OBSERVATION_VERSION;
    const position = readWithoutABot(view, settings);
    const { observation, mask } = observed(position, version);
    return { observation: present(version, observation), mask, ignored: position.ignored ?? [] };
  }
  function readWithoutABot(view, settings) {
    if (!Object.keys(settings).length) return readView(view);
    const position = readQuestion(view, settings);
    warnOf(position.ignored, warnedWithoutABot);
    return position;
  }
  function choiceFor(judge, position, random) {
    const choice = { ...judge.choose(position, random), ignored: position.ignored };
    const spellings = position.namings?.get(choice.action);
    const moves = withSuits(position, choice.action);
    if (!spellings || moves.length === 1) return choice;
    return { ...choice, move: judge.choose({ ...beforeNaming(position, moves), spellings }, random).move };
  }
  function analysisFor(judge, position, names) {
    const withSuit = (entry) => {
      const card = [...position.spellings].find(([, move]) => move === entry.move)?.[0];
      return { ...entry, move: position.namings?.get(card)?.get(ACTION_NAMES.indexOf(entry.naming)) ?? entry.move };
    };
    const analysis = analysePosition(judge, position, names);
    return { ...withSuit(analysis), moves: analysis.moves.map(withSuit), ignored: position.ignored };
  }
  var anyOf = (words) => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
  var oneOf = (...choices) => [(value) => choices.includes(value), anyOf(choices.map(quote))];
  var wholeFrom = (least) => [(value) => Number.isInteger(value) && value >= least, `a whole number from ${least}`];
  var KINDS = {
    level: oneOf(...Object.keys(CARELESS)),
    brisk: oneOf(true, false, "auto"),
    random: [(value) => typeof value === "function", "a function"],
    untrained: oneOf("warn", "throw", "ignore"),
    strict: oneOf(true, false),
    observation: oneOf(...LAYOUT_NAMES),
    legal: [() => true],
    names: [Array.isArray, "a list with a name for each seat"],
    hand: wholeFrom(0),
    most: wholeFrom(1)
  };
  function readSettings(options, owner, names) {
    if (options != null && !isObject(options)) {
      throw new TypeError(`the options of ${owner} should be an object, not ${quote(options)}`);
    }
    const read = {};
    for (const name in options) {
      if (!names.includes(name)) throw new TypeError(`${owner} has no option ${quote(name)}; use ${anyOf(names)}`);
      const given = options[name];
      if (given == null) continue;
      const [isRight, wanted] = KINDS[name];
      read[name] = typeof given === "string" && name === "level" ? given.trim().toLowerCase() : given;
      if (!isRight(read[name])) throw new TypeError(`${name} should be ${wanted}, not ${quote(given)}`);
    }
    return read;
  }
  function viewSettings(options, owner, ...otherNames) {
    return readSettings(typeof options === "number" ? {} : options, owner, ["legal", "strict", ...otherNames]);
  }
  return __toCommonJS(bot_exports);
})();
export const { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;

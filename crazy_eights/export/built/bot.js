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
  var WITHIN_REACH = { "hand_size": 15, "draw": 8, "points": 150 };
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
  var RECORD_VERSION = 2;
  var RULES_VERSION = 1;
  var TYPED_GAME_VERSION = 1;
  var USUAL_RECORD_VERSION = 1;
  var USUAL_VIEW_VERSION = 2;
  var VIEW_VERSION = 3;
  var MAX_EVENTS = 2e5;
  var MAX_PENALTY = 50;
  var MAX_PLAYER_NAME = 60;
  var MAX_RECORD_MOVES = 1e6;
  var MAX_SCORE = 2e6;
  var MAX_TYPED_LINES = 2e3;
  var HEADER_KEY = "crazy_eights_policy";
  var CARELESS = { "easy": 0.95, "medium": 0.5, "hard": 0 };
  var LURE_OF_A_WILD = 3;
  var GRACE = 50;
  var LATE_FROM = 150;
  var LATER_EVERY = 50;
  var LATEST = 4;
  var FIRST_NETWORK = "suits_v1";
  var ACTIONS_A_CARD = 8;
  var WILD_REPLIES = 30;
  var WON = 1048576;
  var FEWEST_SWAPS = 48;
  var FIRST_DRAW_RATE = 0.3;
  var LIGHT = 0.5;
  var SWAPS_A_PIECE = 2;
  var THRIFTY = { "least_effective": 0.05, "trial_particles": 128, "most_particles": 4 };
  var USES_OF_AN_EFFECTIVE_PARTICLE = 2;
  var BURN_IN_SWAPS = 40;
  var MOST_BURN_INS = 50;
  var FIRST_PART = 7;
  var LARGEST_ROUND = 8192;
  var SMALLEST_ROUND = 16;
  var KINDS_OF_LUCK = 6;
  var RIDGE = 2;
  var ANALYSIS_NODES = 3e6;
  var LARGEST_TABLE = 2097152;
  var MOST_CARDS = 40;
  var FEWEST_GROUPS = 8;
  var HANDS_ADDED_UP = 150;
  var SCORE_SPREAD = 6;
  var TRIAL_HANDS = 32;
  var FEWEST_LOOSE_CARDS = 8;
  var LONG_HAND = 12;
  var LONGEST_ROLLOUT = 1e3;
  var POOL_BATCH_IF_SLOW = 128;
  var CHOICES_READ = 32;
  var GROUPS = 128;
  var Z = 1.9599639845400536;
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var NAMES_BY_DECK = { "standard52": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "jokers54": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "piquet32": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "spanish48": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] }, "spanish40": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] } };
  var RULE_PHRASES = { "paragraphs": { "Deal": ["{players} players get {hand_size:cards} each from {decks:decks} of {deck_size}{kept}.", "The rest are the stock, and one of them is turned up to start the pile.", { "starter = acts": "That is never a wild card. If it has an effect, it applies as if the dealer had just played it.", "starter = plain": "That is never a wild card or a card with an effect.", "action_cards": "That is never a wild card, and any effect that it has is ignored.", "else": "That is never a wild card." }], "Teams": [{ "teams": "Two teams sit on alternate seats. Partners win or lose together, but do not see each other's cards." }], "Play": ["Try to be the first to run out of cards. On your turn, play a card with the suit or the rank of the top card.", "Every {wild_rank:numbered}", { "jokers": "and joker" }, { "wild_on_wild": "is wild: play it on any card and name a suit. The next card must be of that suit, or be wild too.", "else": "is wild: play it on any card but a wild one and name a suit. The next card must be of that suit." }, { "sets": "After a card that is not wild, you may add more of its rank in the same turn. The last one gives the suit." }], "Draw": [{ "voluntary_draw": "You may draw from the stock even if you could play.", "else": "Draw from the stock only if you cannot play." }, { "drawn_card = must_play": "If {a_draw} brings a card that can be played, you must play it." }, { "drawn_card = ends_turn": "{a_draw:capital} takes one card and ends your turn; pass only if you can neither play nor draw.", "drawn_card = must_play and max_draws": "After drawing {max_draws:cards} that cannot be played, pass.", "max_draws": "After drawing {max_draws:cards}, play the card just drawn or pass.", "else": "Your turn goes on until you play a card, however many you draw; pass only if you can neither play nor draw." }, { "reshuffle": "When the stock runs out, the discards under the top card are shuffled into a new one.", "else": "When the stock runs out, it stays empty." }], "Effects": ["{action_cards:action_card}", { "sets and action_cards": "Every card of a set has its effect, in the order of play, but nobody is skipped twice." }, { "penalties": "{taking_a_penalty}{wild_answer} If too few cards are left to draw, the rest of the penalty lapses." }, { "action_cards and finish_on_special": "The card that you go out on has no effect." }], "Last card": [{ "last_card = catch": '{left_with_one}, call "Last card". If you stay silent, {catcher} may catch you, and you draw two.', "last_card = mau and in_disguise": "{left_with_one}, call, and again when you have none. {if_silent}", "last_card = mau and sets": '{left_with_one}, call "Mau", and with none, "Mau-Mau". {if_silent}', "last_card = mau": '{left_with_one}, call "Mau", and again on playing your last, "Mau-Mau". {if_silent}' }, { "not finish_on_special": "You cannot go out on a wild card or a card with an effect." }], "Score": [{ "teams": "The team of the first player out wins the hand; if everyone in turn has to pass, the team that holds fewer points wins it.", "else": "The first player out wins the hand; if everyone in turn has to pass, the fewest points in hand win it." }, { "house_rules = points": ["{own_values:own_value}", { "usual_ranks": "Otherwise {other_values:and}." }], "else": ["A wild {wild_rank:numbered} counts {wild_points},", { "jokers": "a joker {joker_points}," }, { "ranks = J|Q|K": "{court_card} 10," }, { "ranks = A and not wild_rank = A and not deck = spanish.*": "an ace 1," }, "the rest their number."] }, { "scoring = penalty and teams": "Everyone is charged the points left in all the hands of their own team.", "teams": "Each winner scores the points that the other team holds. If nobody went out, their own team's are taken off.", "scoring = penalty": "Everyone is charged the points left in their own hand.", "else": "The winner scores the points in each other hand, less any in their own. Equal hands share the win." }, { "not target": "One hand decides the game.", "scoring = penalty": "Once a total reaches {target:thousands}, the lowest total wins the game.", "else": "Once a total reaches {target:thousands}, the highest total wins the game." }, { "not max_moves = 5000": "A hand that lasts {max_moves:thousands} moves is stopped, and scored as it stands." }] }, "kept": { "not whole_deck and jokers": ": the {ranks:numbered:and} of {suits:suit:and}, and two jokers", "not whole_deck": ": the {ranks:numbered:and} of {suits:suit:and}", "deck = jokers54": ", with two jokers in each deck", "deck = piquet32": ", from 7 up to ace", "deck = spanish48": ", from 1 to 9 and {spanish_cards}", "deck = spanish40": ", from 1 to 7 and {spanish_cards}" }, "spanish_cards": "sota (10), caballo (11) and rey (12), in oros (coins), copas (cups), espadas (swords) and bastos (clubs)", "numbered": { "deck = spanish.* and it = 10": "{it:rank} (10)", "deck = spanish.* and it = J": "{it:rank} (11)", "deck = spanish.* and it = Q": "{it:rank} (12)", "else": "{it:rank}" }, "court_card": { "wild_rank = J|Q|K": "any other court card", "deck = spanish.*": "a caballo or a rey", "else": "a jack, queen or king" }, "action_card": [{ "not draw and not reverse and not again and not skip": [], "else": "{these_cards} {does:and}." }, { "cancels": "{may_answer}, which cancels the penalty.", "stacks and draw": "{may_answer}, and then the next player faces both penalties.", "stacks and again": "{may_answer}, which puts the penalty off.", "stacks": "{may_answer}, which passes the penalty on." }], "these_cards": { "whole_rank": "Any {rank:numbered}", "else": "The {codes:card:or}" }, "does": [{ "draw": "makes the next player draw {draw:cards}" }, { "reverse and not players = 2": "reverses the direction of play" }, { "again": "gives you another turn", "skip": "skips the next player", "reverse and players = 2": "skips the next player" }], "may_answer": { "stacking = any and whole_rank": "You may answer any penalty with any {rank:numbered}", "stacking = any": "You may answer any penalty with the {codes:card:or}", "whole_rank": "You may answer the penalty of one {rank:numbered} with another {rank:numbered}", "else": "You may answer the penalty of another {rank:numbered} with the {codes:card:or}" }, "a_draw": { "penalties": "an ordinary draw", "else": "a draw" }, "taking_a_penalty": { "penalty_ends_turn": "Drawing a penalty ends your turn", "else": "After drawing a penalty you still have your turn" }, "wild_answer": { "not wild_answers": ", and a wild card is no answer to one.", "wild_on_wild": ".", "else": ", and a wild card is no answer on top of another." }, "left_with_one": { "sets": "When your card or your set leaves you with one card", "else": "When you are left with one card" }, "if_silent": "If you stay silent, you draw one card.", "catcher": { "teams": "an opponent", "else": "anyone" }, "own_value": "{these_cards} counts {points:thousands}.", "other_values": [{ "usual_ranks = wild": "a wild {wild_rank:numbered} counts {wild_points}" }, { "usual_ranks = JK": "a joker counts {joker_points}" }, { "usual_ranks = J|Q|K": "{court_card} counts 10" }, { "usual_ranks = A and not deck = spanish.*": "an ace counts 1" }, { "usual_ranks = [0-9]+": "a number card counts its number", "usual_ranks = A and deck = spanish.*": "a number card counts its number" }], "cards": { "it = 1": "one card", "else": "{it} cards" }, "decks": { "it = 1": "one deck", "else": "two decks" } };
  var REASON_PHRASES = { "reason": { "lead and is_close": "It is too close to call between {best} and {other}: the difference is {lead}.", "is_close": ["{facts:sentence}", "It is close between {best} and {other}."], "facts": "{facts:sentence}", "lead": "No simple fact puts {best} ahead of {other}. The margin of {lead} comes from the playouts.", "else": "No simple fact puts {best} ahead of {other}; the choice comes from the play that follows." }, "worths": { "penalty": 0.06, "spares_partner": 0.06, "plays_again": 0.2, "holds_up": 0.3, "partner_plays": 0.15, "partner_follows": 0.4, "partner_suit": 0.15, "stuck": 0.5, "saves_wild": 0.25, "saves_action": 0.05, "fewer_cards": 0.08, "own_suit": 0.025, "more_suits": 0.025, "keeps_set": 0.08, "keeps_pair": 0.02, "sheds": 4e-3, "rank": 0.01, "danger": 1, "soon": 0.7, "beaten": 0.7, "follows": 0.3, "draws": 0.05, "wilds": 0.3 }, "horizons": [3, 6], "least_gaps": { "danger": -0.04, "soon": 0.04, "beaten": -0.04, "follows": 0.1, "draws": -0.3, "wilds": 0.1 }, "sentence": { "kind = goes_out": "{subject} empties {your} hand.", "kind = calls": "Calling costs nothing, and silence can cost {you} cards.", "kind = catches": "Catching makes the silent player draw.", "kind = endgame": "{endgame}", "kind = penalty": { "keeps_turn": "{subject} makes {who} draw {cards:number}{unless_answered}.", "else": "{subject} makes {who} draw {cards:number} and miss a turn{unless_answered}." }, "kind = spares_partner": "{subject} spares {your} partner, {who}, the {cards:cards} that {other} would cost.", "kind = plays_again": "{subject} gives {you} another turn, with a card to follow it.", "kind = holds_up": "{subject} keeps the turn from {who}, with only {cards:cards} left.", "kind = partner_plays": "{subject} keeps the turn in {your} team, with {who} down to {cards:cards}.", "kind = partner_follows": "{subject} leaves {your} partner, {who}, a card to play {both_chances}.", "kind = partner_suit": "{subject} leaves {suit:suit}, which {your} partner, {who}, can follow {both_chances}.", "kind = stuck": { "named": "{Who} just named {named:suit}, and so {is_stuck}", "drew_turns_ago = 1": "{Who} drew on {suit:suit} last turn, and so {is_stuck}", "drew_turns_ago": "{Who} drew on {suit:suit} {drew_turns_ago:number} turns ago, and so {is_stuck}", "lacks": "With no {suit:suit}, {who} {is_stuck}", "by_rank": "{Who} may well hold {by_rank:one_of_rank}, and so {is_stuck}", "cards_that_follow >= 0": "With {cards_that_follow:unseen} to fit rather than {cards_that_follow_other:number}, {who} {is_stuck}", "else": "Going by the play so far, {who} {is_stuck}" }, "kind = saves_wild": { "last": "{subject} saves {your} {card:card} to go out on.", "best = draw|pass": "{subject} saves {your} {card:card} for later.", "else": "{subject} saves {your} {card:card} for when nothing else fits." }, "kind = saves_action": "{subject} saves {your} {card:card} for when its effect counts for more.", "kind = fewer_cards": "{subject} leaves {you} {cards:cards}, against {otherwise:number} {after}.", "kind = own_suit": "{subject} leaves {suit:suit} in play, with {cards:number} more in {your} hand; {after} it would be {other_suit:suit}, with {otherwise:number_or_none}.", "kind = more_suits": "{subject} leaves {you} {suits:number} suits to follow with, against {otherwise:number} {after}.", "kind = keeps_set": "{subject} keeps {your} {cards:number} {rank:rank}s together, to go as one set.", "kind = keeps_pair": "{subject} keeps {your} {cards:number} {rank:rank}s together, so that one can lead to another.", "kind = sheds": { "fewest <= 3": "{subject} sheds {points} points rather than {otherwise}, with an opponent down to {fewest:cards}.", "else": "{subject} sheds {points} points rather than {otherwise}." }, "kind = rank": "{subject} gets rid of the card that is harder to match later: {card:card} has {unseen:unseen} of its rank, against {otherwise:number} for {other}.", "kind = danger": "{subject} loses the hand before {your} next turn {both_percents}.", "kind = beaten": "{subject} loses the hand within {turns:number} turns {both_percents}.", "kind = soon": "{subject} wins the hand within {turns:number} turns {both_percents}.", "kind = follows": "{subject} leaves {you} a plain card for the next turn {both_chances}.", "kind = draws": "{subject} costs {you} {cards:decimal} draws on average over {turns:number} turns, against {otherwise:decimal} {after}.", "kind = wilds": "{subject} brings {you} {cards:decimal} wild cards on average over {turns:number} turns, against {otherwise:decimal} {after}." }, "endgame": { "result = win and otherwise = win": "{both} win by force{if_safer}.{for_example}", "result = loss and is_safer": "{both} lose to best play, but {best} leaves {who} more room to go wrong.", "result = loss": "{both} lose to best play.", "is_even": "{both} come to the same with best play.", "else": "With best play, {best:doing} {result:ends_in}, and {other:doing} {otherwise:ends_in}.{for_example}" }, "if_safer": { "is_safer": ", but {best} leaves less room to go wrong" }, "both": "Both {best} and {other}", "ends_in": { "it = win": "wins", "it = loss": "loses", "it = tie": "ties", "it = 0": "leaves the scores as far apart as they are", "it >= 1": "gains {it:in_points}", "else": "costs {it:size:in_points}" }, "in_points": { "it = 1": "one point", "else": "{it} points" }, "for_example": { "ends and line": " After {best} the play can go {line:move:commas}.", "line": " After {best} the play can go {line:move:commas}, and so on." }, "subject": ["{best:doing:capital}", { "also": "also" }], "after": { "other = (?!joker)[a-z]+": "after {other:doing}", "else": "after {other}" }, "doing": { "it = draw|pass|call|catch": "{it}ing", "it = joker.*": "playing the {it}", "it = [a-z]+": "naming {it}", "else": "playing {it}" }, "who": { "seat_name": "{seat_name}", "else": "seat {seat}" }, "Who": { "seat_name": "{seat_name}", "else": "Seat {seat}" }, "you": { "own_name": "{own_name}", "else": "you" }, "your": { "own_name": "{own_name}'s", "else": "your" }, "unless_answered": { "answers >= 0.05": ", unless there is an answer, as there is {answers:tenths:often}" }, "both_chances": "{chance:tenths:often}, against {otherwise:tenths:often} {after}", "both_percents": "{chance:percent} of the time, against {otherwise:percent} {after}", "is_stuck": "will be stuck {chance:tenths:often} after {best:as_object}, but {otherwise:tenths:often} {after}.", "as_object": { "it = (?!joker)[a-z]+": "{it:doing}", "else": "{it}" }, "one_of_rank": { "it = A|8": "an {it:rank}", "else": "a {it:rank}" }, "often": { "it = 0": "hardly ever", "it = 1": "1 time in 10", "it = 10": "nearly always", "else": "{it} times in 10" }, "cards": { "it = 1": "one card", "else": "{it:number} cards" }, "unseen": { "it = 1": "one unseen card", "else": "{it:number} unseen cards" }, "number_or_none": { "it": "{it:number}", "else": "none" }, "number": { "it = 0": "no", "it = 1": "one", "it = 2": "two", "it = 3": "three", "it = 4": "four", "it = 5": "five", "it = 6": "six", "it = 7": "seven", "it = 8": "eight", "it = 9": "nine", "else": "{it}" } };
  var TYPED_WORDS = { "fields": ["version", "rules", "players", "target", "hand", "starter", "scores"], "me": ["me", "i", "you", "myself"], "them": ["them", "they", "opponent", "other"], "moves": { "draw": ["draw", "draws", "drew", "take", "takes", "took", "pick", "picks", "picked"], "pass": ["pass", "passes", "passed"], "silent": ["silent", "forget", "forgets", "forgot"], "catch": ["catch", "catches", "caught"] }, "ace_or_ten": "(?:^|\\D)(1[cdhs♣♦♥♠])(?![a-z])", "numbers": { "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10 }, "separators": ["then", "play", "plays", "played"], "fillers": ["and", "up", "card", "cards", "name", "names", "named", "naming", "call", "calls", "called", "last", "mau", "is", "am", "skipped", "stay", "stays", "to", "out", "go", "goes", "->", "→"] };
  var LEVELS = ["easy", "medium", "hard", "master"];
  var KNOWN = { "is_soft": false, "epsilon": 1e-4, "least_effective": 2e-3, "trial_particles": 8192, "most_particles": 60 };
  var ASSUMED = { "is_soft": true, "epsilon": 0.05, "least_effective": 0.1, "trial_particles": 512, "most_particles": 5 };
  var VALUED_AT = [2, 3, 4, 5, 6, 7, 8];
  var MASTER = { "nodes": 2e5, "most_moves": 4, "clearly_behind": 1.25, "handicap": 0.075 };
  var LAYOUT = { "hand": [0, 53], "discards": [53, 106], "recycled": [106, 159], "top_suit": [159, 163], "top_rank": [163, 177], "suit": [177, 181], "drawn_suit": [181, 185], "drawn_rank": [185, 199], "decision": [199, 203], "to_act": [203, 204], "turn": [204, 205], "reversed": [205, 206], "penalty": [206, 207], "draws": [207, 208], "passes": [208, 209], "stock_size": [209, 210], "hand_sizes": [210, 217], "scores": [217, 224], "points_to_go": [224, 231], "could_suit": [231, 255], "could_rank": [255, 333], "could_wild": [333, 339], "could_recycled": [339, 345], "likely_suit": [345, 369], "wanted": [369, 393], "left": [393, 417], "surprises": [417, 423], "effects": [423, 476], "copies": [476, 490], "wild_rank": [490, 503], "players": [503, 504], "wild_points": [504, 505], "wild_on_wild": [505, 506], "max_draws": [506, 507], "voluntary_draw": [507, 508], "reshuffle": [508, 509], "finish_on_special": [509, 510], "last_card": [510, 512], "penalty_scoring": [512, 513], "target": [513, 514] };
  var LAYOUTS = [{ "name": "v0", "size": 514, "shows_house_rules": false, "arrays": null, "style": { "by_choice": 507, "penalty": 206, "reshuffle": 508, "surprises": [417, 418, 419, 420, 421, 422], "held": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "wild": [490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502], "lateness": [203] } }, { "name": "v1", "size": 992, "shows_house_rules": true, "arrays": { "cards": { "start": 0, "rows": 53, "channels": 14 }, "suits": { "start": 742, "rows": 4, "channels": 29 }, "seats": { "start": 858, "rows": 7, "channels": 12 }, "table": { "start": 942, "rows": 1, "channels": 50 } }, "style": { "by_choice": 976, "penalty": 949, "reshuffle": 977, "surprises": [968], "held": [371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422], "wild": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "lateness": [] } }];
  var CHANNELS = { "cards": [["wild", 1, 1], ["points", 10, null], ["draw", 2, null], ["answers", 1, 1], ["skips", 1, 1], ["reverses", 1, 1], ["top", 1, 1], ["held", 1, 4], ["playable", 1, 1], ["unseen", 1, 4], ["out_of_stock", 1, 4], ["own_followers", 2, 32], ["unseen_followers", 8, 32], ["next_holds", 1, 4]], "suits": [["in_play", 1, 1], ["in_deck", 1, 1], ["held", 2, 26], ["any_held", 1, 1], ["unseen", 8, 26], ["out_of_stock", 2, 26], ["own_skips", 1, 26], ["own_draws", 0.5, 26], ["unseen_draws", 1, 26], ["own_bridges", 2, 26], ["unseen_bridges", 8, 156], ["unseen_bridged", 3, 26], ["next_bridges", 1, 156], ["next_lacks", 1, 1], ["next_holds", 2, 26], ["second_holds", 2, 26], ["previous_holds", 2, 26], ["next_could", 1, 1], ["second_could", 1, 1], ["previous_could", 1, 1], ["next_likely", 1, 1], ["second_likely", 1, 1], ["previous_likely", 1, 1], ["next_wanted", 4, 4], ["second_wanted", 4, 4], ["previous_wanted", 4, 4], ["next_left", 1, null], ["second_left", 1, null], ["previous_left", 1, null]], "seats": [["present", 1, 1], ["own_side", 1, 1], ["decides", 1, 1], ["has_turn", 1, 1], ["plays_next", 1, 1], ["cards", 4, null], ["one_card", 1, 1], ["could_wild", 1, 1], ["fresh", 1, 1], ["surprises", 1, null], ["score", 1, 1], ["points_to_go", 50, null]], "table": [["turn", 1, 1], ["suit", 1, 1], ["call", 1, 1], ["catch", 1, 1], ["set", 1, 1], ["can_play", 1, 1], ["wild_on_top", 1, 1], ["penalty", 4, null], ["reversing", 1, 1], ["set_size", 1, null], ["draws", 1, null], ["passes", 2, null], ["age", 150, null], ["stock", 10, null], ["stock_empty", 1, 1], ["discards", 20, null], ["face_down", 5, null], ["reshuffled", 1, 1], ["own_points", 50, null], ["unseen_points", 50, null], ["own_wilds", 1, null], ["unseen_wilds", 2, null], ["own_answers", 1, null], ["unseen_answers", 2, null], ["previous_cards", 4, null], ["fewest_cards", 4, null], ["surprises", 1, null], ["players", 2, null], ["two_players", 1, 1], ["teams", 1, 1], ["deck_size", 52, null], ["hand_size", 7, null], ["wild_on_wild", 1, 1], ["max_draws", 1, 1], ["voluntary_draw", 1, 1], ["reshuffle", 1, 1], ["finish_on_special", 1, 1], ["last_card_catch", 1, 1], ["last_card_mau", 1, 1], ["scoring_penalty", 1, 1], ["has_target", 1, 1], ["target", 1, null], ["max_moves", 1, null], ["sets", 1, 1], ["starter_acts", 1, 1], ["starter_plain", 1, 1], ["drawn_card_must_play", 1, 1], ["drawn_card_ends_turn", 1, 1], ["stacking_any", 1, 1], ["penalty_ends_turn", 1, 1]] };
  var DOUBT = 0.019999999552965164;
  var OBSERVATION_SIZE = 514;
  var EFFECT_BITS = { "stacks": 16, "cancels": 32, "skip": 64, "reverse": 128 };
  var OPTIONS = { "players": { "default": 2, "least": 2, "most": 7 }, "deck": { "default": "standard52", "choices": ["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] }, "ranks": { "default": null }, "suits": { "default": null }, "decks": { "default": null, "least": 1, "most": 2 }, "hand_size": { "default": null, "least": 1, "most": 108 }, "wild_rank": { "default": "8" }, "wild_points": { "default": 50, "least": 1, "most": 1e3 }, "wild_on_wild": { "default": true }, "max_draws": { "default": null, "least": 1, "most": 108 }, "voluntary_draw": { "default": true }, "reshuffle": { "default": false }, "effects": { "default": {} }, "finish_on_special": { "default": true }, "last_card": { "default": "none", "choices": ["none", "catch", "mau"] }, "scoring": { "default": "winner_collects", "choices": ["winner_collects", "penalty"] }, "target": { "default": null, "least": 1, "most": 1e6 }, "max_moves": { "default": 5e3, "least": 1, "most": 1e5 }, "sets": { "default": false }, "starter": { "default": "inert", "choices": ["inert", "acts", "plain"] }, "drawn_card": { "default": "may_play", "choices": ["may_play", "must_play", "ends_turn"] }, "stacking": { "default": "rank", "choices": ["rank", "any"] }, "penalty_ends_turn": { "default": true }, "teams": { "default": false }, "points": { "default": {} } };
  var PRESETS = { "classic": {}, "online": { "voluntary_draw": false, "reshuffle": true }, "mau_mau": { "deck": "piquet32", "wild_rank": "J", "wild_on_wild": false, "effects": { "7": { "draw": 2, "stacks": true }, "8": { "skip": true } }, "last_card": "mau" }, "switch": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "ocho_loco": { "deck": "spanish48" }, "ocho_loco_40": { "deck": "spanish40", "wild_rank": 10, "wild_points": 10 }, "draw_one": { "max_draws": 1 }, "reshuffle": { "reshuffle": true }, "action_cards": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "online_actions": { "effects": { "2": { "draw": 2 }, "J": { "skip": true }, "A": { "reverse": true } } }, "jokers_wild": { "deck": "jokers54", "effects": { "JK": { "draw": 4 } } }, "last_card": { "last_card": "catch" }, "penalty_scoring": { "scoring": "penalty", "target": 100 }, "big_table": { "players": 6, "decks": 2, "hand_size": 5 }, "pesten": { "deck": "jokers54", "hand_size": 7, "wild_rank": "J", "max_draws": 1, "reshuffle": true, "effects": { "2": { "draw": 2, "stacks": true }, "JK": { "draw": 5, "stacks": true }, "7": { "again": true }, "8": { "skip": true }, "A": { "reverse": true } }, "finish_on_special": false, "last_card": "catch", "starter": "acts", "stacking": "any", "penalty_ends_turn": false }, "sets": { "sets": true }, "partners": { "players": 4, "teams": true }, "tiny": { "ranks": [5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 2, "voluntary_draw": false }, "small": { "ranks": [4, 5, 6, 7, 8], "suits": ["H", "S"], "hand_size": 3, "voluntary_draw": false }, "Crazy Eights": {}, "Black Jack": { "wild_rank": "A", "effects": { "2": { "draw": 2, "stacks": true }, "8": { "skip": true }, "JC": { "draw": 5, "stacks": true }, "JS": { "draw": 5, "stacks": true }, "JD": { "cancels": true }, "JH": { "cancels": true } } }, "Single Draw": { "max_draws": 1 }, "Power Eights": { "effects": { "2": { "draw": 2, "stacks": true }, "J": { "skip": true }, "A": { "reverse": true }, "QS": { "draw": 5 } } }, "Lowest Score Wins": { "scoring": "penalty", "target": 100 } };
  var DECISIONS = ["turn", "suit", "call", "catch", "set", "over"];
  var VIEW_FIELDS = ["version", "rules", "seat", "decision", "hand", "drawn", "draws", "top", "suit", "penalty", "direction", "earlier_in_set", "hand_sizes", "stock_size", "scores", "hand_number", "dealer", "starter", "events"];
  var EVENT_FIELDS = ["seat", "type", "card", "suit", "cards"];
  var EVENT_TYPES = ["play", "suit", "draw", "pass", "call", "catch", "penalty", "reshuffle"];

  // web/bot/arithmetic.mjs
  var clip = (number, least, most) => Math.min(Math.max(number, least), most);
  var range = (length) => [...Array(length).keys()];
  var ascending = (a, b) => a - b;
  var mean = (numbers2) => sum(numbers2) / numbers2.length;
  var bestOf = (items, score) => items.reduce((best, each) => score(each) > score(best) ? each : best);
  function sum(numbers2) {
    let total = 0;
    for (const number of numbers2) total += number;
    return total;
  }
  function dot(numbers2, weights) {
    let total = 0;
    for (let place = 0; place < numbers2.length; place++) total += numbers2[place] * weights[place];
    return total;
  }
  function overwrite(numbers2, others) {
    while (numbers2.length > others.length) numbers2.pop();
    for (let place = 0; place < others.length; place++) numbers2[place] = others[place];
  }

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => card / 13 | 0;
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
  var splitNumbers = (numbers2) => typeof numbers2 === "string" ? wordsOf(unbracketed(numbers2)) : numbers2;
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
  var statesPlayers = (source) => layersOf(source).some((layer) => "players" in layer);
  function layersOf(source) {
    if (typeof source === "string") return presetLayers(source, "rules");
    if (!isObject(source)) expected("rules", "preset names or an object of options", source);
    if (source.version !== void 0) readVersion(source.version, "rules.version", RULES_VERSION);
    const { preset, presets, version, description, ...own2 } = readObject(source, "rules", RULES_KEYS);
    if (preset !== void 0 && presets !== void 0) refuse("rules.presets", "give preset or presets, not both");
    const names = preset ?? presets;
    return [...isNone(names) ? [] : presetLayers(names, preset ? "rules.preset" : "rules.presets"), own2];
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
  function oncePerRules(work) {
    const known = /* @__PURE__ */ new WeakMap();
    return (rules) => known.get(rules) ?? known.set(rules, work(rules)).get(rules);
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
    const seen2 = /* @__PURE__ */ new Set();
    function setsFrom(cards) {
      if (seen2.has(kindOf(cards, position))) return [];
      seen2.add(kindOf(cards, position));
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
    const { table, hand, actions } = afterMove(position, [card]);
    const past = position.past && { ...position.past, actions: [...position.past.actions, ...actions] };
    return { ...position, table, hand, past, drawn: null, legal: moves.map(([, naming]) => naming) };
  }
  function inSet(position, actions) {
    const [table, hand] = [position.table.clone(), kept(position.hand, actions)];
    for (const action of actions) table.move(action);
    const legal = table.decision === "set" ? legalActions(table, hand, null) : [];
    return legal.length > 1 ? { ...position, table, hand, drawn: null, legal } : null;
  }
  function afterMove({ table: before, hand }, move) {
    const [table, actions] = [before.clone(), []];
    makeWhole(move, table, (each) => actions.push(each) && table.move(each));
    return { table, hand: kept(hand, move), actions };
  }
  function kept(hand, move) {
    return cardsIn(move).reduce((cards, card) => cards.filter((_, place) => place !== cards.indexOf(card)), hand);
  }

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
    follow(events, hasTurn, eager = false) {
      const { table } = this;
      const waiting = hasTurn ? null : events.findLast((event) => event.type === "play");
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
    /** `clone`, into a table of the same hand, without making any array. */
    copyFrom(other) {
      this.decision = other.decision;
      this.ending = other.ending;
      this.direction = other.direction;
      this.penalty = other.penalty;
      this.draws = other.draws;
      this.passes = other.passes;
      this.moves = other.moves;
      this.turn = other.turn;
      this.player = other.player;
      this.faceDown = other.faceDown;
      this.recycled = other.recycled;
      this.stockSize = other.stockSize;
      this.top = other.top;
      this.suit = other.suit;
      this.pileSize = other.pileSize;
      this.pile.set(other.pile);
      overwrite(this.sizes, other.sizes);
      overwrite(this.setCards, other.setCards);
      for (let seat = 0; seat < this.sizes.length; seat++) this.history[seat].set(other.history[seat]);
    }
    /** A copy that knows nothing from earlier moves. */
    withoutEvidence() {
      return Object.assign(this.clone(), { history: this.sizes.map(blankHistory), recycled: new Uint8Array(CARD_KINDS) });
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

  // web/bot/strict.mjs
  function replayStrictly(stated) {
    const { given, rules, starter, scores, decision } = stated;
    readWhole(given.hand_number ?? 0, "hand_number", 0, Number.MAX_SAFE_INTEGER);
    if (!rules.copies[starter] || cannotStart(rules, starter)) refuse("starter", "must be a plain card of the deck");
    const dealer = readSeat(given.dealer, "dealer", rules);
    const table = Table.dealt(rules, dealer, starter);
    const told = followRules(table, stated.events, decision);
    checkPublicState(stated, table);
    if (scores.length !== rules.players) refuse("scores", `needs one total for each of ${rules.players} seats`);
    if (scores.some((score, seat) => score !== scores[seat % rules.sides]))
      refuse("scores", "partners always have the same total");
    if (rules.target && decision !== "over" && Math.max(...scores) >= rules.target)
      refuse("scores", "the target is reached");
    checkHand(stated, table);
    return { table, past: pastOf(stated, dealer, told) };
  }
  function pastOf({ given, seat, starter }, dealer, events) {
    const moves = events.filter(({ type }) => type !== "penalty" && type !== "reshuffle");
    const actions = moves.map(({ type, card, suit }) => findAction(card ?? suit ?? type));
    const taken = sum(events.map((event) => event.seat === seat && event.cards || 0));
    const isListed = Array.isArray(given.draws) && given.draws.length === taken;
    return {
      dealer,
      starter,
      actions,
      draws: range(taken).map((at) => isListed ? findCard(given.draws[at]) ?? null : null)
    };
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
    const evidence = { ...evidenceOf(stated), offered };
    const { events, seat, sizes, hasTurn, leadToTop } = evidence;
    const whole = wholeHand(stated);
    let replay = whole?.table.player === seat ? new Replay(whole.table) : null;
    const past = replay && !stated.gone && !stated.lacks.flat().length ? whole.past : null;
    if (!replay) {
      if (!faults.check(!areMisnumbered(evidence, trialOf(evidence)), "events", "seats that are numbered as in hand_sizes")) {
        return fitEvidence({ ...stated, events: [] }, offered, faults);
      }
      const before = sizesBefore(events, sizes);
      replay = fromTheDeal(evidence, before) ?? fromAnywhere(evidence, before);
    }
    if (hasTurn && leadToTop) replay.turnTo(seat);
    const seen2 = replay.table;
    faults.check(leadToTop || !events.length, "events", "this hand's, oldest first, up to the play of the top card");
    faults.check(`${seen2.sizes}` === `${sizes}`, "events", "moves that lead to hand_sizes");
    const table = positionOf(evidence, replay, faults);
    for (const [each, size] of sizes.entries()) {
      if (leadToTop && seen2.sizes[each] === size) table.history[each] = seen2.history[each];
      const row = table.history[each];
      if (!replay.knowsStock) row[COULD_RECYCLED] = size;
      for (const suit of stated.lacks[each]) row[COULD_SUIT + suit] = row[LIKELY_SUIT + suit] = 0;
    }
    const [draws, penalty] = [hasTurn ? drawsInTurn(evidence, replay) : 0, penaltyOf(evidence, replay, faults)];
    const { recycled, passes: passes2, moves } = seen2;
    return { table: Object.assign(table, { draws, penalty, recycled, passes: leadToTop ? passes2 : 0, moves }), past };
  }
  function wholeHand(evidence, isCurrent = true) {
    const { rules, events, seat, starter, hand, decision } = evidence;
    if (starter === null || cannotStart(rules, starter)) return null;
    const leader = events.find((event) => event.type !== "reshuffle")?.seat ?? seat;
    const dealer = (leader - Table.dealt(rules, 0, starter).player + rules.players) % rules.players;
    const table = Table.dealt(rules, dealer, starter);
    try {
      const ours = followRules(table, events, decision);
      if (isCurrent) checkPublicState(evidence, table);
      let found = 0;
      for (const { type, seat: seat2, cards } of ours) {
        const event = events[found];
        if (event?.type === type && event.seat === seat2 && (event.cards ?? cards) === cards) found += 1;
      }
      const fits = found === events.length && `${table.sizes}` === `${evidence.sizes}` && extraCard(hand, table) === void 0;
      return fits ? { table, past: pastOf(evidence, dealer, ours) } : null;
    } catch (error) {
      if (error instanceof ViewError) return null;
      throw error;
    }
  }
  function evidenceOf(stated) {
    const { events, top, decision, starter } = stated;
    const plays = events.filter((event) => event.type === "play");
    return { ...stated, plays, hasTurn: decision === "turn", leadToTop: (plays.at(-1)?.card ?? starter ?? top) === top };
  }
  function trialOf(evidence) {
    const { rules, events, sizes, starter, hasTurn } = evidence;
    if (starter !== null && rules.starter === "acts") {
      const follow = (some) => startingOn(starter, null, sizes, rules, false).letStarterAct().follow(some, hasTurn);
      const copies = events.map((event) => ({ ...event }));
      follow(copies);
      if (sizesBefore(copies, sizes).every((size) => size === rules.hand_size)) return follow(events);
    }
    return fromAnywhere(evidence, sizes);
  }
  function fromTheDeal({ rules, events, hand, starter, stockSize, hasTurn, leadToTop }, dealt) {
    if (starter === null || !leadToTop) return null;
    if (stockSize === null && dealt.some((size) => size !== rules.hand_size)) return null;
    for (const eager of [false, true]) {
      const replay = startingOn(starter, null, dealt, rules, true).letStarterAct().follow(events, hasTurn, eager);
      const { table, knowsStock } = replay;
      if (knowsStock && [null, table.stockSize].includes(stockSize) && extraCard(hand, table) === void 0)
        return replay;
    }
    return null;
  }
  function fromAnywhere({ rules, events, plays, top, suit, hasTurn }, sizes) {
    const start = plays.length ? [rules.cards.find((card) => rules.wild[card]), null] : [top, suit];
    return startingOn(...start, sizes, rules, false).follow(events, hasTurn);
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
  function areMisnumbered({ rules, events, seat, sizes, hasTurn }, trial) {
    const last = events.findLast((event) => ["play", "draw", "pass"].includes(event.type));
    if (!last || !hasTurn) return false;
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
    const [seen2, setCards] = [replay.table, earlierInSetOf(evidence, replay, faults)];
    const table = new Table(rules, sizes, [top, ...knownDiscards(evidence, replay, setCards, faults)]);
    table.setCards = setCards;
    const counted = replay.knowsStock ? seen2.stockSize : youngStock(evidence, table);
    table.faceDown = Math.max(table.stockSize - (stockSize ?? counted), 0);
    table.stockSize -= table.faceDown;
    faults.check((stockSize ?? 0) <= table.stockSize, "stock_size", `at most ${table.stockSize}`);
    const downToOne = [...sizes.keys()].filter((each) => !arePartners(rules, each, seat) && sizes[each] === 1);
    const silent = [evidence.silent, plays.at(-1)?.seat, ...downToOne].find((each) => downToOne.includes(each)) ?? seat;
    table.suit = suit ?? (leadToTop && rules.wild[top] ? seen2 : table).suit;
    table.direction = evidence.direction ?? seen2.direction;
    return Object.assign(table, { decision, player: seat, turn: decision === "catch" ? silent : seat });
  }
  function youngStock({ rules, seat, sizes, top, drawn, penalty, hasTurn }, { stockSize, pileSize, setCards }) {
    const shed = sum(sizes.map((size, each) => Math.max(rules.hand_size - size + (each === seat && drawn !== null), 0)));
    const startersPenalty = rules.starter === "acts" ? rules.effect[top].draw : 0;
    const inThisTurn = (cannotStart(rules, top) || penalty > startersPenalty || !hasTurn) + setCards.length;
    return Math.max(stockSize + pileSize - 1 - Math.max(shed, inThisTurn, pileSize - 1), 0);
  }
  function earlierInSetOf({ rules, hand, top, earlierInSet, hasTurn, leadToTop }, replay, faults) {
    const isStated = Boolean(earlierInSet?.length);
    const [cards, placed] = [isStated ? earlierInSet : leadToTop ? replay.earlierInSet : [], copiesOf([top, ...hand])];
    const waits = rules.sets && !hasTurn && !rules.wild[top];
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
  function penaltyOf({ rules, seat, top, penalty, offered, hasTurn, leadToTop }, replay, faults) {
    const answersAny = (card) => rules.stacking === "any" && (rules.effect[card].stacks || rules.effect[card].cancels);
    const answers2 = (action) => action > JOKER || rankOf(action) === rankOf(top) || answersAny(action);
    if (offered && hasTurn && !(offered.includes(DRAW) && offered.every(answers2))) {
      faults.check(!penalty, "penalty", "0, unless legal has just draw and its answers");
      return 0;
    }
    return penalty ?? (leadToTop ? replay.owedBy(seat) : 0);
  }
  function drawsInTurn({ rules, hand, drawn, draws, offered, leadToTop }, { table, knowsStock }) {
    const seen2 = leadToTop ? table.draws : 0;
    const least = Math.max(draws ?? seen2, Number(drawn !== null));
    const isCounted = draws !== null || seen2 && (knowsStock || table.moves > seen2);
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
    const own2 = offered ? new Faults(false).optional(readChoice, given.decision, "decision", decisions) : field(readChoice, "decision", decisions);
    const decision = offered ? decisionAmong(offered) : own2 === null || own2 === "set" && !strict ? "turn" : own2;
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
    if (decision === "turn" && isInASet(stated, offered, own2)) return { ...stated, decision: "set", drawn: null };
    faults.check(offered || own2 !== "set", "decision", "set only on a card that is not wild");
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
    const { table, past } = faults.strict ? replayStrictly(stated) : fitEvidence(stated, offered, faults);
    if (!faults.strict) table.rules = asPlayed(stated);
    const { rules, seat, hand, drawn, scores, events } = stated;
    const allowed = seat === table.player ? legalActions(table, hand, drawn) : [];
    const legal = offered ? worthWeighing(table, offered, faults) : allowed;
    return { table, seat, hand, drawn, scores, legal, events, past, statedRules: rules };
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

  // web/bot/scoring.mjs
  var handTotal = (rules, cards) => sum(cards.map((card) => pointsOf(rules, card)));
  var seatsWith = (totals, best) => range(totals.length).filter((seat) => totals[seat] === best);
  function scoreHand({ rules, ending, turn }, hands, before) {
    const { sides, target } = rules;
    const totals = Array(sides).fill(0);
    hands.forEach((cards, seat) => totals[seat % sides] += handTotal(rules, cards));
    if (ending === "went_out" && rules.scoring !== "penalty") totals[turn % sides] = 0;
    const own2 = hands.map((_, seat) => totals[seat % sides]);
    const winningSides = ending === "went_out" ? [turn % sides] : seatsWith(totals, Math.min(...totals));
    const winners = range(hands.length).filter((seat) => winningSides.includes(seat % sides));
    const collected = (total, seat) => winners.includes(seat) ? sum(totals) - sides * total : 0;
    const points = rules.scoring === "penalty" ? own2 : own2.map(collected);
    const scores = before.map((score, seat) => score + points[seat]);
    return { points, winners, scores, gameWinners: target ? gameWinnersOf(rules, scores) : [...winners] };
  }
  function gameWinnersOf({ target, scoring }, scores) {
    return Math.max(...scores) < target ? [] : seatsWith(scores, (scoring === "penalty" ? Math.min : Math.max)(...scores));
  }
  var winShare = (winners, { players, sides }, seat) => winners.includes(seat) ? players / sides / winners.length : 0;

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
    clone() {
      const hands = this.hands.map((cards) => [...cards]);
      return new _Hand(this.table.clone(), hands, [...this.stock], this.shuffled, this.drawn);
    }
    /** `clone`, into another state of the same hand. It leaves out the `draws`, as `clone` does. */
    copyFrom(other) {
      this.table.copyFrom(other.table);
      for (let seat = 0; seat < this.hands.length; seat++) overwrite(this.hands[seat], other.hands[seat]);
      overwrite(this.stock, other.stock);
      this.drawn = other.drawn;
    }
    legal() {
      return legalActions(this.table, this.hands[this.table.player], this.drawn);
    }
    /** Apply an action that the caller knows to be legal, and return its events. */
    apply(action) {
      const hand = this.hands[this.table.player];
      if (action <= JOKER) remove(hand, action);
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
      insert(this.hands[seat], this.drawn);
    }
  };
  function remove(cards, card) {
    const found = cards.indexOf(card);
    if (found < 0) return;
    for (let place = found + 1; place < cards.length; place++) cards[place - 1] = cards[place];
    cards.pop();
  }
  function insert(cards, card) {
    let place = cards.push(card) - 1;
    for (; place && cards[place - 1] > card; place--) cards[place] = cards[place - 1];
    cards[place] = card;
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
      this.#state = Math.imul(seed ^ seed >>> 15, 739982445);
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
  function shuffled(given, stream2) {
    const cards = [...given];
    for (let last = cards.length - 1; last > 0; last--) {
      const other = stream2.below(last + 1);
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }
  function pick(weights, stream2) {
    let left = stream2.random() * sum(weights);
    return Math.max(
      weights.findIndex((weight) => (left -= weight) < 0),
      0
    );
  }

  // web/bot/search/alpha_beta.mjs
  var OverBudget = class extends Error {
  };
  var NODES_TOGETHER = 4096;
  var [LOW, HIGH, LOWER, UPPER, ENTRY] = range(5);
  var stream = new FastStream(1);
  var wordsFor = (count) => Int32Array.from({ length: 2 * count }, () => stream.below(2 ** 32));
  var [HELD, FITS, ANSWERS] = [
    [wordsFor(CARDS.length), wordsFor(CARDS.length)],
    wordsFor(CARDS.length),
    wordsFor(CARDS.length)
  ];
  var Walk = class {
    #frames = [];
    // by depth
    constructor(rules, scores, nodes, entries) {
      Object.assign(this, { rules, scores, nodes, bounds: new Int32Array(ENTRY * entries), mask: entries - 1 });
      const kinds = CARDS.map(
        (c) => rules.wild[c] ? JSON.stringify([rankOf(c), rules.effect[c], pointsOf(rules, c)]) : c
      );
      this.twins = kinds.map((kind) => kinds.indexOf(kind));
    }
    /** A lower bound on a hand's value if that reaches `threshold`, and else an upper one. */
    *bound(root, threshold) {
      let [depth, value] = [0, this.#enter(0, root, null, threshold)];
      for (; ; ) {
        if (value !== null) {
          if (!depth) return value;
          const frame = this.#frames[--depth];
          const isMaximizing = frame.hand.table.player === 0;
          frame.best = isMaximizing ? Math.max(frame.best, value) : Math.min(frame.best, value);
          if (value >= threshold === isMaximizing || !frame.untried.length) {
            this.#note(frame, value = frame.best, threshold);
            continue;
          }
        }
        if (this.nodes <= 0) throw new OverBudget();
        if (--this.nodes % NODES_TOGETHER === 0) yield;
        const { hand, untried } = this.#frames[depth];
        const action = untried.length > 1 ? bestOf(untried, (each) => -costOf(hand, each)) : untried[0];
        untried.splice(untried.indexOf(action), 1);
        value = this.#enter(++depth, hand, action, threshold);
      }
    }
    /** What is known of a hand after an action. If that is not enough, its frame is made ready. */
    #enter(depth, before, action, threshold) {
      const frame = this.#frames[depth] ??= { hand: before.clone(), low: 0, high: 0, untried: [], best: 0 };
      const { hand } = frame;
      hand.copyFrom(before);
      if (action !== null) hand.apply(action);
      if (hand.table.ending) return worthOf(hand, this.scores);
      this.#setKey(frame);
      const [{ bounds }, at] = [this, ENTRY * (frame.low & this.mask)];
      if (bounds[at + LOW] === frame.low && bounds[at + HIGH] === frame.high) {
        if (bounds[at + LOWER] >= threshold) return bounds[at + LOWER];
        if (bounds[at + UPPER] < threshold) return bounds[at + UPPER];
      }
      frame.untried = hand.legal();
      frame.best = hand.table.player ? WON : -WON;
      return null;
    }
    /** In a turn, the top card counts only by the cards that go on it, so that more positions are one. */
    #setKey(frame) {
      const [{ table, hands }, { rules, twins }] = [frame.hand, this];
      const { top, suit, penalty, decision } = table;
      const movesLeft = Math.min(rules.max_moves - table.moves, ACTIONS_A_CARD * (table.sizes[0] + table.sizes[1] + 1));
      let state = (((movesLeft * 8 + DECISIONS.indexOf(decision)) * 2 + table.player) * 2 + table.passes) * 2 + (table.draws > 0);
      if (decision === "turn") state = state * 256 + (penalty > 0);
      else {
        const after = effectOfTurn(table);
        state = state * 256 + 4 * top + 2 * after.skips + (after.penalty > 0);
      }
      let low = Math.imul(state, 2654435761) ^ state >>> 11;
      let high = Math.imul(state, 2246822507);
      for (let seat = 0; seat < 2; seat++) {
        for (const card of hands[seat]) {
          const fits = decision === "turn" && matches(rules, top, suit, card);
          const isAnswer = decision === "turn" && penalty > 0 && answers(rules, top, card);
          low = low + HELD[seat][2 * twins[card]] + (fits ? FITS[2 * card] : 0) + (isAnswer ? ANSWERS[2 * card] : 0) | 0;
          high = high + HELD[seat][2 * twins[card] + 1] + (fits ? FITS[2 * card + 1] : 0) + (isAnswer ? ANSWERS[2 * card + 1] : 0) | 0;
        }
      }
      frame.low = low;
      frame.high = high;
    }
    #note({ low, high }, value, threshold) {
      const [{ bounds }, at] = [this, ENTRY * (low & this.mask)];
      if (bounds[at + LOW] !== low || bounds[at + HIGH] !== high) {
        bounds[at + LOW] = low;
        bounds[at + HIGH] = high;
        bounds[at + LOWER] = -WON;
        bounds[at + UPPER] = WON;
      }
      bounds[at + (value >= threshold ? LOWER : UPPER)] = value;
    }
  };
  function worthOf(hand, scores) {
    const { gameWinners, points } = hand.scored(scores);
    if (gameWinners.length) return WON * (gameWinners.includes(0) - gameWinners.includes(1));
    return hand.table.rules.scoring === "penalty" ? points[1] - points[0] : points[0] - points[1];
  }
  function costOf({ table, hands }, action) {
    const { rules, player } = table;
    if (action >= DRAW || rules.wild[action]) return 16 * WILD_REPLIES + (action >= DRAW);
    const top = action < JOKER ? action : table.top;
    const suit = action < JOKER ? suitOf(action) : action - NAME_SUIT;
    const keepsTurn = action < JOKER && (seatsSkipped(rules, action) || rules.effect[action].draw);
    return (keepsTurn ? 0 : 16 * replies(rules, hands[1 - player], top, suit)) - replies(rules, hands[player], top, suit);
  }
  function replies(rules, cards, top, suit) {
    let count = 0;
    for (const card of cards) if (!rules.wild[card] && matches(rules, top, suit, card)) count++;
    return count;
  }

  // web/bot/search/endgame.mjs
  var isEndgame = ({ table }) => table.sizes.length === 2 && !table.rules.reshuffle && !table.stockSize && !table.faceDown;
  function unseenCards({ table, hand }) {
    const held = copiesOf(hand);
    return cardsOf(table.rules.copies.map((copies, card) => copies - held[card] - table.pile[card]));
  }
  function* withinBudget(work) {
    try {
      return yield* work;
    } catch (error) {
      if (error instanceof OverBudget) return null;
      throw error;
    }
  }
  var Solver = class {
    constructor(position, budget) {
      const { table, seat, hand, drawn, scores } = position;
      const hands = [0, 1].map((each) => each === seat ? [...hand] : unseenCards(position));
      const nodes = table.sizes[0] + table.sizes[1] <= MOST_CARDS ? budget : Math.floor(budget / 100) + 1;
      [this.root, this.sign] = [new Hand(table.clone(), hands, [], null, drawn), 1 - 2 * seat];
      this.walk = new Walk(table.rules, scores, nodes, Math.min(2 ** Math.floor(Math.log2(nodes)), LARGEST_TABLE));
    }
    /** By MTD(f). It first asks who wins, which is all there is to know in a game of one hand. */
    *value(hand) {
      let [lower, upper, guess] = [-WON, WON, 1];
      while (lower < upper) {
        const threshold = Math.max(guess, lower + 1);
        guess = yield* this.walk.bound(hand, threshold);
        [lower, upper] = guess >= threshold ? [guess, upper] : [lower, guess];
      }
      return this.sign * lower + 0;
    }
    /** Whether the player's action keeps the `value` that the hand has. */
    *keeps(hand, action, value) {
      const [firstSeats, { player }, after] = [this.sign * value, hand.table, hand.clone()];
      if (firstSeats === (player ? WON : -WON)) return true;
      after.apply(action);
      const found = yield* this.walk.bound(after, firstSeats + player);
      return player ? found <= firstSeats : found >= firstSeats;
    }
    /** One that keeps the value. The proof of that value has usually left one in the transposition table. */
    *bestAction(hand) {
      const [value, actions, left] = [yield* this.value(hand), hand.legal().reverse(), this.walk.nodes];
      let known;
      this.walk.nodes = 0;
      for (const action of actions)
        if (known === void 0 && (yield* withinBudget(this.keeps(hand, action, value)))) known = action;
      this.walk.nodes = left;
      for (const action of actions) if (known === void 0 && (yield* this.keeps(hand, action, value))) known = action;
      return known;
    }
    /** Best play after a move at the root: its `value`, its `actions` but calls and the ends of sets, and its `end`. */
    *line(move) {
      const [end, actions] = [this.root.clone(), []];
      makeWhole(move, end.table, (action) => end.apply(action));
      const value = yield* this.value(end);
      while (!end.table.ending) {
        const action = yield* this.bestAction(end);
        if (action < DRAW || end.table.decision === "turn") actions.push(action);
        end.apply(action);
      }
      return { value, actions, end, endsGame: end.scored(this.walk.scores).gameWinners.length > 0 };
    }
  };

  // web/bot/view.mjs
  var copied = (data) => JSON.parse(JSON.stringify(data));
  function viewOf({ source, seat, dealer, starter, events, table, hand, drawn, draws, scores, handNumber }) {
    return {
      version: table.setCards.length ? VIEW_VERSION : USUAL_VIEW_VERSION,
      rules: copied(source),
      seat,
      decision: table.decision,
      hand: hand.map(codeOf),
      drawn: seat === table.turn && table.draws ? codeOf(drawn) ?? null : null,
      draws: draws.map((card) => codeOf(card) ?? null),
      top: codeOf(table.top),
      suit: SUITS[table.suit],
      ...table.penalty ? { penalty: table.penalty } : {},
      ...table.direction < 0 ? { direction: table.direction } : {},
      ...table.setCards.length ? { earlier_in_set: table.setCards.map(codeOf) } : {},
      hand_sizes: [...table.sizes],
      stock_size: table.stockSize,
      scores: [...scores],
      hand_number: handNumber,
      dealer,
      starter: codeOf(starter),
      events: events.map((event) => ({ ...event }))
    };
  }

  // web/bot/game.mjs
  var RECORD_FIELDS = ["version", "rules", "seed", "dealer", "stock", "moves", "scores", "winners", "names", "levels"];
  var LARGEST_SEED = 2n ** 63n - 1n;
  var STATE = /* @__PURE__ */ Symbol("state");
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
      const { rules, hand, ...deal } = this[STATE]();
      seat = readSeat(seat, "seat", rules);
      const own2 = { hand: hand.hands[seat], drawn: hand.drawn, draws: hand.draws[seat] };
      return viewOf({ ...deal, ...own2, table: hand.table, seat, scores: this.scores, handNumber: this.handNumber });
    }
    /** The game so far, as `fromRecord` and `crazy-eights replay` read it. */
    record() {
      const { source, firstDeal, moves } = this[STATE]();
      const { seed, scores, winners } = this;
      return copied({ version: USUAL_RECORD_VERSION, rules: source, seed, ...firstDeal, moves, scores, winners });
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
    const stream2 = new Stream(game.seed, game.handNumber);
    const newStock = (cards) => shuffled(cards, stream2).reverse();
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
    const bySeat = (field, read) => {
      const items = given[field] == null ? [] : readList(given[field], `record.${field}`, rules.players, read);
      return items.length % rules.players ? refuse(`record.${field}`, `needs one for each of ${rules.players} seats`) : items;
    };
    given.names = bySeat("names", (name, field) => typeof name === "string" && name || expected(field, "a name", name));
    given.levels = bySeat("levels", (level, field) => level && readChoice(level, field, LEVELS));
    return { ...given, seed: readSeed(given.seed), dealer: readSeat(given.dealer, "record.dealer", rules), stock, moves };
  }

  // web/bot/analysis/earlier.mjs
  var NEEDS_DRAWS = "a list of the cards that the seat drew, in order, without which its earlier hands are not known";
  function seenHand(view, strict) {
    const [faults, { decision, ...undecided }] = [new Faults(strict), view];
    const given = readStated(strict ? view : undecided, null, faults);
    const stated = strict ? given : withinTheRules({ ...given, scores: given.scores.map(() => 0) }, faults);
    const whole = strict ? readView(view) : wholeHand(stated, false);
    if (!whole) trialOf(evidenceOf(stated));
    const moments = whole ? byTheRules(stated, whole.past, faults) : [...asASitePlayed(stated, faults)].reverse();
    warnOf(faults.ignored, /* @__PURE__ */ new Set());
    return {
      ...given,
      handNumber: Number.isInteger(view.hand_number) ? view.hand_number : 0,
      isOver: whole ? whole.table.decision === "over" : decision === "over" || stated.sizes.includes(0),
      moves: (whole?.past.actions ?? stated.events.filter(({ action }) => action !== null)).length,
      moments
    };
  }
  function without(hand, cards) {
    const left = [...hand];
    for (const card of cards) {
      if (!left.includes(card)) return null;
      left.splice(left.indexOf(card), 1);
    }
    return left;
  }
  function byTheRules({ given, rules, seat, hand: last }, { dealer, starter, actions, draws: all }, faults) {
    const [table, events, moments] = [Table.dealt(rules, dealer, starter), [], []];
    const steps = actions.map((action, place) => {
      const [before, told] = [table.player === seat ? table.clone() : null, events.length];
      events.push(...table.move(action));
      return {
        place,
        action,
        before,
        told,
        taken: sum(events.slice(told).map((event) => event.seat === seat && event.cards || 0))
      };
    });
    let [hand, draws] = [last, all];
    for (const { place, action, before, told, taken } of steps.reverse()) {
      const cards = draws.slice(draws.length - taken);
      if (cards.includes(null) && faults.strict) refuse("draws", `should be ${NEEDS_DRAWS}`);
      if (!faults.check(!cards.includes(null), "draws", NEEDS_DRAWS)) break;
      hand = without(hand, cards) ?? refuse("draws", "lists a card that the seat has neither played nor kept");
      draws = draws.slice(0, draws.length - taken);
      if (!before) continue;
      if (action <= JOKER) hand = [...hand, action].sort(ascending);
      const drawn = draws.at(-1) ?? null;
      if (before.draws && drawn === null) break;
      const legal = legalActions(before, hand, drawn);
      if (!legal.includes(action) || extraCard(hand, before) !== void 0) {
        refuse("events", `move ${place + 1} was not open to a seat with that hand`);
      }
      const seen2 = { seat, dealer, starter, events: events.slice(0, told), hand, drawn, draws };
      const view = viewOf({ ...seen2, source: sourceOf(given, rules), table: before, scores: [], handNumber: 0 });
      moments.push({
        number: place + 1,
        rules,
        decision: before.decision,
        options: legal.length,
        actions: actions.slice(place, place + 3),
        view
      });
    }
    return moments.reverse();
  }
  function sourceOf(given, { players }) {
    return { ...typeof given.rules === "string" ? { preset: given.rules } : given.rules, players };
  }
  function* asASitePlayed({ given, rules, seat, events, starter, ...last }, faults) {
    let [{ hand, stockSize }, sizes] = [last, [...last.sizes]];
    let draws = Array.isArray(given.draws) ? given.draws.map(findCard) : [];
    let number = 1 + events.filter(({ action }) => action !== null).length;
    const asJson = events.map(({ type, seat: seat2, card, suit, cards }) => ({
      type,
      seat: seat2,
      card: codeOf(card),
      suit: SUITS[suit],
      cards
    }));
    for (const [place, { type, seat: mover = 0, action, card, cards: count }] of [...events.entries()].reverse()) {
      number -= action !== null;
      sizes[mover] += (type === "play") - count;
      stockSize = stockSize === null || type === "reshuffle" ? null : stockSize + count;
      if (mover !== seat || type === "reshuffle") continue;
      const cards = draws.slice(draws.length - count);
      hand = cards.length === (count ?? 0) ? without(hand, cards) : null;
      if (!faults.check(hand, "draws", NEEDS_DRAWS)) return;
      [hand, draws] = [card === null ? hand : [...hand, card], draws.slice(0, draws.length - count)];
      const top = events.slice(0, place).findLast((event) => event.type === "play")?.card ?? starter;
      if (top === null || Math.min(...sizes) < 1) return;
      if (!["play", "draw", "suit"].includes(type)) continue;
      const justDrew = events[place - 1]?.seat === seat && events[place - 1].type === "draw" && rules.drawn_card !== "ends_turn";
      const view = {
        ...{ rules: given.rules, seat, hand: hand.map(codeOf), top: codeOf(top), hand_sizes: [...sizes] },
        ...{
          stock_size: stockSize,
          starter: codeOf(starter),
          events: asJson.slice(0, place),
          drawn: justDrew ? codeOf(draws.at(-1)) : null
        }
      };
      const goesOn2 = rules.sets && type === "play" && continuesSet(events[place - 1], events[place]);
      const { table, drawn } = readQuestion(view, {
        legal: goesOn2 ? [action, PASS] : action <= JOKER ? [action, DRAW] : [action],
        strict: false
      });
      const legal = [.../* @__PURE__ */ new Set([action, ...legalActions(table, [...hand].sort(ascending), drawn)])];
      const reading = { legal: legal.map((each) => ACTION_NAMES[each]), strict: false };
      const next = events[place + 1]?.seat === seat ? [events[place + 1].action] : [];
      yield { number, rules, decision: table.decision, options: legal.length, actions: [action, ...next], view, reading };
    }
  }
  var continuesSet = (before, { seat, card }) => before?.seat === seat && before.card !== null && before.card % 13 === card % 13;

  // web/bot/search/constraints.mjs
  var STOCK = MAX_PLAYERS;
  var NEVER = 2 ** 31 - 1;
  var Constraints = class {
    slots = [];
    pieces = [];
    choices = [];
    // `{table, action}` where another seat had a say, oldest first
    stockStart = 0;
    // the slots that the latest shuffle filled
    #stockStop;
    #starts = CARDS.map(() => []);
    // of each copy that is not on the pile: the slots that its shuffle filled
    #stops = CARDS.map(() => []);
    #lacked = range(STOCK + 1).map(() => CARDS.map(() => 0));
    // none of the seat's slots before this held the card
    #wasStuck = false;
    /** As `seat` sees the `actions` since the table `first`. */
    constructor(first, actions, seat, hand) {
      const table = first.clone();
      this.#stockStop = table.rules.cards.length - table.pileSize;
      for (const card of CARDS) this.#bringIn(card, table.rules.copies[card] - table.pile[card]);
      table.sizes.forEach((size, owner) => {
        this.#addSlots(owner, size, 0);
        for (const card of owner === seat ? [] : CARDS) {
          const could = couldBe(table, owner, card);
          if (could < size) this.#lacked[owner][card] = this.slots.length - could;
        }
      });
      for (const action of actions) this.#follow(table, action, seat);
      const wasReshuffled = first.recycled.some(Boolean);
      for (const card of hand) this.#addKnownPiece(seat, card, NEVER);
      for (const card of CARDS) {
        this.#starts[card].forEach((start, copy) => {
          const { earliest } = this.#addPiece(card, NEVER, this.#stops[card][copy]);
          for (const owner of range(STOCK + 1))
            if (owner !== seat) earliest[owner] = Math.max(start, this.#lacked[owner][card]);
          if (wasReshuffled && copy >= first.recycled[card]) earliest[STOCK] = NEVER;
        });
      }
      this.#addSlots(STOCK, table.stockSize + table.faceDown, NEVER);
    }
    #follow(table, action, seat) {
      const { turn, pileSize } = table;
      this.#noteMove(table, action, seat);
      const events = table.move(action);
      if (events.some(({ type }) => type === "reshuffle")) {
        [this.stockStart, this.#stockStop] = [this.#stockStop, this.#stockStop + pileSize - 1];
        for (const card of CARDS) this.#bringIn(card, table.recycled[card]);
      }
      this.#addSlots(turn, sum(events.map(({ cards = 0 }) => cards)), table.moves);
    }
    #noteMove(table, action, seat) {
      const { player, decision, rules } = table;
      const cards = CARDS.filter((card) => isPlayable(table, card));
      if (rules.drawn_card === "must_play" && table.draws) this.slots.at(-1).barred = cards.filter((c) => c !== action);
      const isStuck = (action === DRAW || action === PASS) && !legalActions(table, cards, null).includes(action);
      const hadToPlay = this.#wasStuck && table.draws > 0 && !hasDrawnEnough(table);
      this.#wasStuck = isStuck;
      if (isStuck) for (const card of cards) this.#lacked[player][card] = this.slots.length;
      else if (player !== seat && decision !== "call" && decision !== "catch" && !hadToPlay) {
        this.choices.push({ table: table.clone(), action });
      }
      if (action > JOKER) return;
      const { earliest } = this.#addKnownPiece(player, action, table.moves);
      if (hasDrawnEnough(table)) earliest[player] = Math.max(earliest[player], this.slots.length - 1);
    }
    #bringIn(card, copies) {
      for (let copy = 0; copy < copies; copy++) {
        this.#starts[card].push(this.stockStart);
        this.#stops[card].push(this.#stockStop);
      }
    }
    #addSlots(owner, count, arrived) {
      for (let added = 0; added < count; added++) this.slots.push({ owner, arrived, piece: null, barred: null });
    }
    /** A card that `owner` is seen to have. It could be any copy, so the others' ranges widen too. */
    #addKnownPiece(owner, card, played) {
      const [starts, stops] = [this.#starts[card], this.#stops[card]];
      const piece = this.#addPiece(card, played, Math.min(stops.at(-1), this.slots.length));
      piece.earliest[owner] = Math.max(starts[0], this.#lacked[owner][card]);
      starts.pop();
      stops.shift();
      return piece;
    }
    #addPiece(card, played, stop) {
      this.pieces.push({ card, played, stop, earliest: Array(STOCK + 1).fill(NEVER), slot: -1 });
      return this.pieces.at(-1);
    }
  };

  // web/bot/search/chain.mjs
  function chainOf(position, choices, stream2) {
    const { table, past } = position;
    if (past) return matched(Table.dealt(table.rules, past.dealer, past.starter), past.actions);
    return matched(table, []) ?? matched(table.withoutEvidence(), []);
    function matched(first, actions) {
      const chain = new Chain(position, new Constraints(first, actions, position.seat, position.hand), choices, stream2);
      return chain.match() ? chain : null;
    }
  }
  var Chain = class {
    drawRate = FIRST_DRAW_RATE;
    #drawsByChoice = 0;
    // with the pieces where they are
    constructor({ table, seat }, { slots, pieces, choices, stockStart }, choicesRead, stream2) {
      Object.assign(this, { slots, pieces, stockStart, stream: stream2 });
      this.choicesMade = choices.length;
      this.choices = choices.slice(Math.max(choices.length - choicesRead, 0)).reverse();
      this.draws = this.choices.filter(({ action }) => action >= DRAW).map(drawAt);
      const [since, hasCopies] = [this.choices.at(-1)?.table.moves ?? NEVER, table.rules.copies.some((n) => n > 1)];
      const isSettled = (piece) => piece.earliest[seat] !== NEVER && !hasCopies;
      this.movable = pieces.filter((piece) => (piece.played >= since || piece.stop > stockStart) && !isSettled(piece));
      this.surplus = Array.from(stockStart ? table.recycled : copiesOf(pieces.map(({ card }) => card)), (n) => 0 - n);
    }
    /** Gives every piece a slot, moving others along where needed. False if the constraints contradict each other. */
    match() {
      for (const newcomer of this.pieces) {
        const [queue, wantedBy] = [[newcomer], /* @__PURE__ */ new Map()];
        let free = -1;
        for (const piece of queue) {
          for (let slot = Math.min(...piece.earliest); slot < piece.stop && free < 0; slot++) {
            if (wantedBy.has(slot) || !this.#fits(piece, slot)) continue;
            wantedBy.set(slot, piece);
            if (this.slots[slot].piece) queue.push(this.slots[slot].piece);
            else free = slot;
          }
        }
        if (free < 0) return false;
        while (free >= 0) {
          const piece = this.slots[free].piece = wantedBy.get(free);
          [piece.slot, free] = [free, piece.slot];
        }
      }
      for (const piece of this.pieces) this.#countIn(piece, 1);
      return true;
    }
    /** Swaps until it no longer matters where the chain began. */
    burnIn() {
      for (let round = 0; round < MOST_BURN_INS && (!round || this.surplus.some(Boolean)); round++) {
        this.advance(BURN_IN_SWAPS * this.movable.length);
      }
    }
    advance(tries) {
      const { movable, slots, stream: stream2, surplus } = this;
      for (let tried = 0; tried < tries && movable.length; tried++) {
        const one = movable[stream2.below(movable.length)];
        const other = movable[stream2.below(movable.length)];
        if (one === other || slots[one.slot].owner === STOCK && slots[other.slot].owner === STOCK) continue;
        if (!this.#fits(one, other.slot) || !this.#fits(other, one.slot)) continue;
        const [misplaced, draws] = [Math.abs(surplus[one.card]) + Math.abs(surplus[other.card]), this.#drawsByChoice];
        this.#swap(one, other);
        const mended = misplaced - Math.abs(surplus[one.card]) - Math.abs(surplus[other.card]);
        const more = this.#drawsByChoice - draws;
        if (mended < 0 || !mended && more > 0 && stream2.random() >= this.drawRate ** more) this.#swap(one, other);
      }
    }
    /** The slot of each movable piece. */
    particle() {
      return this.movable.map((piece) => piece.slot);
    }
    /** The sorted cards that an owner has in a particle after so many moves, and the one that came with the last. */
    cardsAt(particle, owner, moves) {
      const hand = [];
      let drawn = null;
      this.movable.forEach(({ card, played }, place) => {
        const slot = this.slots[particle[place]];
        if (slot.owner !== owner || slot.arrived > moves) return;
        if (moves <= played) hand.push(card);
        if (slot.arrived === moves) drawn = card;
      });
      return { hand: hand.sort(ascending), drawn };
    }
    #fits(piece, place) {
      const slot = this.slots[place];
      return piece.earliest[slot.owner] <= place && place < piece.stop && !slot.barred?.includes(piece.card);
    }
    #swap(one, other) {
      this.#countIn(one, -1);
      this.#countIn(other, -1);
      const slot = one.slot;
      this.slots[one.slot = other.slot].piece = one;
      this.slots[other.slot = slot].piece = other;
      this.#countIn(one, 1);
      this.#countIn(other, 1);
    }
    /** Puts a piece into its owner's hand at the draws made while it was there, or with -1 takes it out. */
    #countIn({ slot, card, played }, change) {
      const { owner, arrived } = this.slots[slot];
      if (slot >= this.stockStart) this.surplus[card] += change;
      if (owner === STOCK) return;
      for (const draw of this.draws) {
        if (!draw.fits[card] || draw.player !== owner || arrived > draw.moves || draw.moves > played) continue;
        if (draw.onlyDrawn && arrived !== draw.moves) continue;
        this.#drawsByChoice += (draw.playable + change > 0) - (draw.playable > 0);
        draw.playable += change;
      }
    }
  };
  function drawAt({ table }) {
    const fits = CARDS.map((card) => isPlayable(table, card));
    return { player: table.player, moves: table.moves, fits, onlyDrawn: hasDrawnEnough(table), playable: 0 };
  }

  // web/bot/analysis/typed_lines.mjs
  var SILENT = -1;
  var LONGEST_LINE = 2e3;
  var MOVES = new Map(
    Object.entries(TYPED_WORDS.moves).flatMap(
      ([kind, words]) => words.map((word) => [word, kind === "silent" ? SILENT : findAction(kind)])
    )
  );
  var LineError = class extends Error {
  };
  function fail(problem, Kind = LineError) {
    throw new Kind(problem);
  }
  function blocksOf(text) {
    const [blocks, lines] = [[{ fields: {}, turns: [] }], text.split(/\r\n|[\r\n]/, MAX_TYPED_LINES + 2)];
    if (lines.length > MAX_TYPED_LINES + !lines.at(-1))
      refuse("record", `a typed game has at most ${MAX_TYPED_LINES} lines`);
    for (const [place, typed] of lines.map((line) => line.trim()).entries()) {
      if (!typed || typed.startsWith("#")) continue;
      const [colon, where] = [typed.indexOf(":"), `line ${place + 1}`];
      const [label, rest] = [typed.slice(0, colon).trim(), typed.slice(colon + 1)];
      if (colon < 0 || !label || label.length > MAX_PLAYER_NAME || rest.length > LONGEST_LINE) {
        refuse(where, `expected a short line such as 'me: 7H' or 'hand: 7H 8S', not ${quote(typed)}`);
      }
      const [line, field] = [{ where, label, text: rest.split("#")[0].trim() }, label.toLowerCase()];
      if (TYPED_WORDS.fields.includes(field)) {
        if (blocks.at(-1).turns.length) blocks.push({ fields: {}, turns: [] });
        if (field in blocks.at(-1).fields) refuse(where, `${field} is given twice`);
        blocks.at(-1).fields[field] = line;
      } else blocks.at(-1).turns.push(line);
    }
    return blocks;
  }
  function* itemsOf(text) {
    const tokens = [...tokensOf(text)];
    while (tokens.length) {
      const [kind, value] = tokens.shift();
      if (kind === "number") fail(`${value} is neither a card nor a number of cards drawn; write a card as in ${value}H`);
      if (value === DRAW) {
        const [count, cards] = [tokens[0]?.[0] === "number" ? tokens.shift()[1] : null, []];
        while (tokens[0]?.[0] === "card") cards.push(tokens.shift()[1]);
        yield { action: DRAW, count, cards };
      } else if (kind !== "comma") yield { action: value };
    }
  }
  function* tokensOf(text) {
    const words = text.toLowerCase().match(/[,;]|->|→|(?:(?!->)[^\s,;.!()→])+/g) ?? [];
    while (words.length) {
      const card = ["of", "de"].includes(words[1]) ? findCard(words.slice(0, 3).join(" ")) : void 0;
      const token = card === void 0 ? tokenOf(words[0]) : ["card", card];
      words.splice(0, card === void 0 ? 1 : 3);
      if (token) yield token;
    }
  }
  function tokenOf(word) {
    if (word === "," || word === ";" || TYPED_WORDS.separators.includes(word)) return ["comma"];
    if (MOVES.has(word)) return ["move", MOVES.get(word)];
    if (Object.hasOwn(TYPED_WORDS.numbers, word)) return ["number", TYPED_WORDS.numbers[word]];
    if (/^\d+$/.test(word) && word > 0 && word <= MAX_CARDS) return ["number", Number(word)];
    if (TYPED_WORDS.fillers.includes(word)) return null;
    if (findCard(word) !== void 0) return ["card", findCard(word)];
    if (findAction(word) !== void 0) return ["move", findAction(word)];
    return fail(`${quote(word)} is not a card, a suit, or a move such as draws 2 or passes`);
  }

  // web/bot/analysis/typed_turns.mjs
  var OutOfTurn = class extends LineError {
  };
  var TurnReader = class {
    draws = [];
    events = [];
    actions = [];
    positions = [];
    error = null;
    constructor(rules, dealer, starter, hand, names) {
      Object.assign(this, { rules, dealer, starter, hand: [...hand], names: [...names] });
      this.table = Table.dealt(rules, dealer, starter);
      this.untold = Array(rules.players).fill(0);
    }
    follow(lines) {
      const { table, dealer, starter } = this;
      try {
        for (const { label, text } of lines) {
          let place = 0;
          for (const item of itemsOf(text)) this.#do(label, item, !place++);
          while (table.decision === "set" || table.decision === "call") this.#skipAhead();
          const position = {
            table: table.clone(),
            seat: 0,
            hand: [...this.hand],
            past: { dealer, starter, actions: [...this.actions] }
          };
          this.positions.push(this.untold[0] && this.positions.at(-1) || position);
        }
        this.#requireTold();
      } catch (error) {
        if (!(error instanceof LineError)) throw error;
        this.error = error;
      }
      return this;
    }
    #do(label, { action, count, cards }, isFirst = false) {
      const { table, untold } = this;
      const taker = action === DRAW ? untold.findIndex((taken, seat2) => taken && this.#is(label, seat2)) : -1;
      if (taker >= 0) return this.#take(taker, cards, untold.splice(taker, 1, 0)[0]);
      untold.fill(0, 1);
      if (this.#is(label, 0)) this.#requireTold();
      while (this.#isImplied(label, action)) this.#skipAhead();
      if (table.ending) {
        if (action > JOKER && action < DRAW && !isFirst && this.rules.wild[table.top]) return;
        fail(`the hand is over${this.rules.target ? "; start the next one with 'scores: ...'" : ""}`);
      }
      if (action === SILENT && table.decision !== "call") fail("there is no call to make here");
      const seat = table.player;
      if (!this.#is(label, seat)) {
        if (!isFirst) fail(`the turn has passed before ${ACTION_NAMES[action]}`);
        const whose = !seat ? "your" : this.names[seat] ? `${this.names[seat]}'s` : "another player's";
        const toName = table.decision === "suit" ? ` to name a suit, as in '${codeOf(table.top)} hearts'` : "";
        fail(`it is ${whose} turn${toName}`, OutOfTurn);
      }
      if (seat && !TYPED_WORDS.them.includes(label.toLowerCase())) this.names[seat] ??= label;
      if (action !== DRAW) return this.#move(action === SILENT ? PASS : action);
      if (seat && cards.length && count === null)
        fail("nobody sees what another player draws; give the number, as in 'draws 2, QH'");
      const drawn = seat ? [] : cards.slice(0, count ?? cards.length);
      this.#draw(seat, drawn, count ?? drawn.length);
      for (const card of cards.slice(drawn.length)) this.#do(label, { action: card });
    }
    /** A whole penalty is one action. Without a `count` there is just one. */
    #draw(seat, cards, count) {
      let taken = 0;
      while (taken < Math.max(count, 1)) {
        if (this.table.player !== seat) fail(`that turn ends after ${taken} of those cards`);
        const more = this.#move(DRAW);
        if (!more) break;
        this.#take(seat, cards.slice(taken, taken + more), more);
        taken += more;
      }
      if (count && taken !== count) fail(`${taken} cards are drawn here, not ${count}`);
    }
    #take(seat, cards, count) {
      if (seat) return;
      if (cards.length !== count)
        fail(`name the ${count} card${count > 1 ? "s" : ""} that you drew, as in 'draws 5C 9D, 9D'`);
      for (const card of cards) {
        this.#requireUnseen(card);
        this.hand = [...this.hand, card].sort(ascending);
        this.draws.push(card);
      }
    }
    /** Returns how many cards it made anyone take. */
    #move(action) {
      const [{ table }, { player: seat, turn: owner }] = [this, this.table];
      if (action <= JOKER && seat) this.#requireUnseen(action);
      else if (action <= JOKER && !this.hand.includes(action)) fail(`you do not hold ${codeOf(action)}`);
      const legal = seat ? legalActions(table, action <= JOKER ? [action] : [], action) : legalActions(table, this.hand, this.draws.at(-1));
      if (!legal.includes(action)) fail(this.#whyNot(action, seat ? null : legal));
      if (action <= JOKER && !seat) this.hand.splice(this.hand.indexOf(action), 1);
      const events = table.move(action);
      const taken = events.at(-1)?.cards ?? 0;
      this.events.push(...events);
      this.actions.push(action);
      if (action !== DRAW) this.untold[owner] += taken;
      return taken;
    }
    /** Whether something that need not be typed comes before this action. */
    #isImplied(label, action) {
      const [{ table }, isOwn] = [this, this.#is(label, this.table.player)];
      const joins = action === PASS || action >= 0 && action <= JOKER && rankOf(action) === rankOf(table.top);
      if (table.decision === "set") return !(isOwn && joins);
      if (table.decision === "call") return !(isOwn && action === SILENT);
      if (table.decision === "catch") return !(isOwn && action === CATCH);
      if (table.decision !== "turn" || !table.draws) return false;
      return (hasDrawnEnough(table) || !canDraw(table)) && (!isOwn || action === DRAW && table.player > 0);
    }
    #skipAhead() {
      this.#move(this.table.decision === "call" ? CALL : PASS);
    }
    #is(given, seat) {
      const label = given.toLowerCase();
      if (TYPED_WORDS.me.includes(label) || !seat) return TYPED_WORDS.me.includes(label) && !seat;
      const known = this.names.findIndex((name) => name?.toLowerCase() === label);
      return TYPED_WORDS.them.includes(label) || (known < 0 ? !this.names[seat] : known === seat);
    }
    #requireTold() {
      if (this.untold[0]) fail("name the cards that you drew for not calling, as in 'me: draws 5C 9D'");
    }
    #requireUnseen(card) {
      const [held, played] = [copiesOf(this.hand)[card], this.table.pile[card]];
      if (this.rules.copies[card] > held + played) return;
      fail(`${codeOf(card)} is ${held ? "in your hand" : played ? "among the discards" : "not in this deck"}`);
    }
    #whyNot(action, own2) {
      const [{ decision, penalty, suit }, top] = [this.table, codeOf(this.table.top)];
      if (decision === "suit") return `a suit of the deck must be named for ${top} first, as in '${top} hearts'`;
      const choices = own2 ? `; you could choose from ${own2.map((each) => ACTION_NAMES[each]).join(", ")}` : "";
      if (action > JOKER) return `${ACTION_NAMES[action]} is no move here${choices}`;
      if (penalty) return `${codeOf(action)} is no answer to the penalty of ${penalty} cards`;
      const named = this.rules.wild[this.table.top] ? `, with ${ACTION_NAMES[NAME_SUIT + suit]} named` : "";
      return `${codeOf(action)} cannot be played on ${top}${named}`;
    }
  };

  // web/bot/analysis/typed_game.mjs
  function readTypedGame(text) {
    const blocks = blocksOf(text);
    const labels = new Map(blocks.flatMap(({ turns }) => turns.map(({ label }) => [label.toLowerCase(), label])));
    const others = [...labels].flatMap(([key, label]) => [...TYPED_WORDS.me, ...TYPED_WORDS.them].includes(key) ? [] : label);
    try {
      return readHands(blocks, rulesOf(blocks, Math.max(others.length + 1, 2)));
    } catch (error) {
      if (others.length > 1) error.message += ` (the others are ${others.slice(0, MAX_PLAYERS).join(", ")})`;
      throw error;
    }
  }
  function readHands(blocks, source) {
    let [rules, views, names, before] = [readRules(source), [], [], null];
    for (const [handNumber, block] of blocks.entries()) {
      const { where } = Object.values(block.fields)[0] ?? block.turns[0] ?? { where: "line 1" };
      if (handNumber && !rules.target) refuse(where, "a second hand needs a target");
      if (handNumber && views.at(-1).decision !== "over") refuse(where, "the hand before has not ended");
      const [turn, isLast] = [block.turns[0], handNumber && handNumber === blocks.length - 1];
      const isEnd = isLast && !turn && `${Object.keys(block.fields)}` === "scores";
      const missing = ["hand", "starter", ...handNumber ? ["scores"] : []].find((field) => !block.fields[field]);
      if (missing && !isEnd) {
        const next = turn ? `the turn of ${turn.label}` : "its turns";
        refuse(turn?.where ?? where, `this hand needs a line '${missing}: ...' before ${next}`);
      }
      const scores = scoresIn(block, rules, isEnd ? MAX_SCORE : rules.target, before) ?? Array(rules.players).fill(0);
      if (isEnd) break;
      const reader = readHand(block, rules, names);
      before = { ...reader, source, seat: 0, drawn: reader.draws.at(-1), scores, handNumber };
      views.push(viewOf(before));
      names = reader.names;
    }
    const usual = (seat) => !seat ? "You" : rules.players === 2 ? "Opponent" : `Player ${seat}`;
    return { views, names: range(rules.players).map((seat) => names[seat] ?? usual(seat)) };
  }
  function fieldOf({ fields }, name, read) {
    try {
      return fields[name] && read(fields[name].text, name);
    } catch (error) {
      if (error instanceof ViewError || error instanceof LineError) refuse(fields[name].where, error.message);
      throw error;
    }
  }
  function rulesOf([first, ...later], players) {
    const late = later.flatMap(({ fields }) => ["rules", "players", "target"].flatMap((name) => fields[name] ?? []));
    if (late.length) refuse(late[0].where, `${late[0].label} goes before the first turn`);
    fieldOf(first, "version", (typed) => readVersion(typed, "version", TYPED_GAME_VERSION));
    const checked = (source2) => readRules(source2) && source2;
    const load = (preset) => checked(statesPlayers(preset) ? { preset } : { preset, players });
    let source = fieldOf(first, "rules", load) ?? load("online");
    for (const name of ["players", "target"])
      source = fieldOf(first, name, (typed) => checked({ ...source, [name]: typed })) ?? source;
    return source;
  }
  function scoresIn(block, rules, limit, before) {
    return fieldOf(block, "scores", (typed) => {
      if (!rules.target) fail("scores count only in a game to a target; add a line such as 'target: 100'");
      const scores = splitNumbers(typed).map((score) => readWhole(score, "scores", 0, limit - 1));
      if (scores.length !== rules.sides) fail(`expected ${rules.sides} totals, yours first`);
      for (const [side, [least, most]] of (before ? possiblePoints(before) : []).entries()) {
        const [gain, span] = [scores[side] - before.scores[side], least < most ? `${least} to ${most}` : least];
        if (gain < least || gain > most)
          fail(`that hand adds ${span} to total ${side + 1}, not ${gain}; yours comes first`);
      }
      return range(rules.players).map((seat) => scores[seat % rules.sides]);
    });
  }
  function possiblePoints({ rules, table: { sizes }, hand }) {
    const [points, own2] = [rules.cards, hand].map((cards) => cards.map((card) => pointsOf(rules, card)));
    const heldBy = (isCounted) => [Math.min(...points), Math.max(...points)].map(
      (each) => sum(sizes.map((size, seat) => isCounted(seat % rules.sides) * (seat ? size * each : sum(own2))))
    );
    return range(rules.sides).map((side) => {
      if (rules.scoring === "penalty") return heldBy((each) => each === side);
      if (!sizes.includes(0)) return [0, heldBy(() => true)[1]];
      return side === sizes.indexOf(0) % rules.sides ? heldBy((each) => each !== side) : [0, 0];
    });
  }
  function readHand(block, rules, names) {
    for (const { where, text } of rules.deck.startsWith("spanish") ? [] : [...Object.values(block.fields), ...block.turns]) {
      const found = new RegExp(TYPED_WORDS.ace_or_ten, "i").exec(text);
      if (found) refuse(where, `${found[1]} could be the ace or the ten; write A or 10`);
    }
    const isShort = (cards, card) => copiesOf(cards)[card] > rules.copies[card];
    const hand = fieldOf(block, "hand", (typed) => {
      const cards = readList(splitCards(typed, "hand"), "hand", MAX_CARDS, readCard).sort(ascending);
      if (cards.length !== rules.hand_size) fail(`these rules deal ${rules.hand_size} cards, not ${cards.length}`);
      const extra = cards.find((card) => isShort(cards, card));
      return extra === void 0 ? cards : fail(`the deck has no ${rules.copies[extra] ? "other " : ""}${codeOf(extra)}`);
    });
    const starter = fieldOf(block, "starter", (typed) => {
      const card = readCard(typed, "starter");
      if (isShort([...hand, card], card)) fail(`the deck has no ${codeOf(card)} beside those in the hand`);
      return cannotStart(rules, card) ? fail(`${codeOf(card)} cannot start the pile under these rules`) : card;
    });
    const readers = range(rules.players).map(
      (dealer) => new TurnReader(rules, dealer, starter, hand, names).follow(block.turns)
    );
    const reader = bestOf(
      readers,
      ({ error: error2, positions: positions2 }) => error2 ? 2 * positions2.length + !(error2 instanceof OutOfTurn) : Infinity
    );
    const [{ positions, error }, hasNoDeal] = [reader, (position) => !chainOf(position, 0, null)];
    if (positions.length && hasNoDeal(positions.at(-1))) {
      const cause = "no deal of the cards agrees with this and the lines before, in which a player who drew could not play";
      refuse(block.turns[positions.findIndex(hasNoDeal)].where, cause);
    }
    if (error) refuse(block.turns[Math.min(positions.length, block.turns.length - 1)].where, error.message);
    return reader;
  }

  // web/bot/analysis/seen_game.mjs
  function seenGame(source, seat, strict, only) {
    if (typeof source === "string" && !/^[\s\ufeff]*[[{]/.test(source)) {
      if (seat) refuse("seat", 'a typed game is seen from the seat of "me"');
      const { views, names } = readTypedGame(source);
      return { ...ofViews(views, 0, true, only, true), names };
    }
    const data = parsed(source, "record");
    if (isObject(data) && !("hand" in data)) return ofARecord(source, seat ?? 0, only);
    if (![data].flat().length || ![data].flat().every(isObject))
      expected("record", "a record, a view for each hand or a typed game", data);
    return ofViews([data].flat(), seat, strict, only);
  }
  function ofARecord(record, given, only) {
    const { rules: source, names, levels } = readRecord(record);
    const rules = readRules(source);
    const seat = readSeat(given, "seat", rules);
    function* moments() {
      for (const { game, place, moves } of replayed(record)) {
        if (game.player !== seat || (only ?? game.handNumber) !== game.handNumber) continue;
        const [{ decision }, options] = [game, game.legalMoves().length];
        yield {
          number: place + 1,
          rules,
          decision,
          options,
          actions: moves.slice(place, place + 3),
          viewOf: () => game.view()
        };
      }
    }
    return { rules, seat, names, levels, moments: moments() };
  }
  function ofViews(views, seat, strict, only, areBefore = false) {
    let [moments, moves, first, last] = [[], 0, null, null];
    for (const view of views) {
      const hand = seenHand(view, strict);
      const [{ rules }, handNumber] = [
        first ??= hand,
        last ? Math.max(hand.handNumber, last.handNumber + 1) : hand.handNumber
      ];
      if (seat && Number(seat) !== hand.seat) refuse("seat", `this is the view of seat ${hand.seat}`);
      if (last && !rules.target) refuse("rules", "have no target, so a game is one hand");
      if (hand.seat !== first.seat || JSON.stringify(hand.rules) !== JSON.stringify(rules)) {
        refuse("rules", "and the seat must be those of the first view");
      }
      let scores = rules.target ? hand.scores : hand.scores.map(() => 0);
      if (hand.isOver && rules.target && !areBefore) {
        const follows = last?.isOver && last.handNumber + 1 === handNumber;
        if (handNumber && !follows) refuse("scores", "are those after the hand, so give the earlier hands too");
        scores = follows ? last.scores : scores.map(() => 0);
      }
      const staged = ({ number, view: view2, ...moment }) => ({
        ...moment,
        number: moves + number,
        viewOf: () => ({ ...view2, scores, hand_number: handNumber })
      });
      if ((only ?? handNumber) === handNumber) moments.push(...hand.moments.map(staged));
      [moves, last] = [moves + hand.moves, { ...hand, handNumber }];
    }
    return { rules: first.rules, seat: first.seat, names: [], levels: [], moments };
  }

  // web/bot/phrases.mjs
  var STEPS = {
    card: (code, deck) => cardName(ACTION_NAMES.indexOf(code), deck),
    suit: (letter, deck) => suitName(SUITS.indexOf(letter), deck),
    rank: (code, deck) => rankName(RANKS.indexOf(code), deck),
    move: (names, deck) => moveName(
      names.split(" ").map((name) => ACTION_NAMES.indexOf(name)),
      deck
    ),
    decimal: (number) => (Math.floor(10 * number + 0.5) / 10).toFixed(1),
    capital: (text) => text.charAt(0).toUpperCase() + text.slice(1),
    percent: (share2) => `${Math.floor(100 * share2 + 0.5)}%`,
    size: (number) => Math.abs(number),
    thousands: (number) => number.toLocaleString("en"),
    tenths: (share2) => Math.floor(10 * share2 + 0.5)
  };
  var COMPARISONS = {
    "=": (item, pattern) => new RegExp(`^(${pattern})$`).test(item),
    ">=": (item, least) => item >= Number(least),
    "<=": (item, most) => item <= Number(most)
  };
  var itemsOf2 = (value) => [value ?? []].flat();
  var holds = (condition, values) => condition === "else" || condition.split(" and ").every((t) => passes(t, values));
  function passes(test, values) {
    if (test.startsWith("not ")) return !passes(test.slice("not ".length), values);
    const [name, sign, operand] = test.split(" ");
    return itemsOf2(values[name]).some((item) => sign ? COMPARISONS[sign](item, operand) : item);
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
      let items = name in values ? itemsOf2(values[name]) : parts(book[name], values);
      for (const step of steps) {
        if (step === "and") items = items.length > 1 ? [items.slice(0, -1).join(", "), "and", items.at(-1)] : items;
        else if (step === "commas") items = [items.join(", ")];
        else if (step === "or") items = [items.join(" or ")];
        else if (step in STEPS) items = items.map((item) => STEPS[step](item, deck));
        else items = items.map((it) => say(book[step], { ...values, ...typeof it === "object" ? it : { it } }));
      }
      return items.join(" ");
    }
    return say;
  }

  // web/bot/search/returned_wilds.mjs
  var ReturnedWilds = class {
    constructor({ table: { rules, stockSize }, seat, past }, { slots, movable }) {
      const isWild2 = (card) => cannotStart(rules, card);
      [this.dealt, this.inStock] = [rules.players * rules.hand_size, stockSize];
      this.drawn = slots.filter(({ owner }) => owner !== STOCK).length - this.dealt;
      const firstStock = rules.cards.length - this.dealt - 1;
      const most = past ? Math.min(rules.cards.filter(isWild2).length, firstStock) : 0;
      this.starts = range(most + 1).map((returned) => Math.floor((firstStock - returned) / 2));
      this.columns = range(movable.length).filter((place) => isWild2(movable[place].card));
      this.isWild = slots.map(({ piece }) => isWild2(piece.card) && !movable.includes(piece) || null);
      const own2 = range(slots.length).filter((slot) => slots[slot].owner === seat);
      (past?.draws ?? []).forEach(
        (card, place) => card !== null && (this.isWild[own2[rules.hand_size + place]] = isWild2(card))
      );
    }
    /** By the number returned: the share of the stock's orders that allow it. */
    ways(particle) {
      const slots = this.columns.map((place) => particle[place]);
      const inStock = slots.filter((slot) => slot >= this.dealt + this.drawn).length;
      return this.starts.map((start, returned) => {
        let ways = 1;
        for (let depth = start, placed = 0; depth < start + returned; depth++) {
          const slot = this.dealt + depth;
          if (depth < this.drawn) ways *= Number(this.isWild[slot] ?? slots.includes(slot));
          else ways *= Math.max(inStock - placed, 0) / (this.inStock - placed++);
        }
        return ways;
      });
    }
    /** The range of today's stock, from its top, that is wild if so many were returned. */
    places(returned) {
      return [0, returned].map((more) => Math.max(this.starts[returned] + more - this.drawn, 0));
    }
  };

  // web/bot/search/belief.mjs
  var MOST_HELD = 4e3;
  function* beliefOf(position, judges, seed, isThrifty) {
    const belief = new Belief(position, judges, isThrifty);
    yield* belief.prepare(seed);
    return belief;
  }
  var Belief = class {
    held = [];
    // every seat's cards, in the first determinizations
    #known;
    // for each choice, its likelihood by the hand
    constructor(position, judges, isThrifty) {
      [this.position, this.judges, this.stream] = [position, judges, new FastStream(0)];
      const isKnown = judges.some((judge) => judge.style.careless);
      this.model = { ...isKnown ? KNOWN : ASSUMED, ...(isThrifty || isKnown) && THRIFTY };
      this.chain = chainOf(position, isEndgame(position) ? 0 : CHOICES_READ, this.stream);
      if (!this.chain) refuse("events", "no deal agrees with them: they contradict each other or the hand");
      this.chain.burnIn();
      this.wilds = new ReturnedWilds(position, this.chain);
      this.#known = this.chain.choices.map(() => /* @__PURE__ */ new Map());
    }
    *prepare(seed) {
      if (this.chain.draws.length) yield* this.#fitDrawRate();
      const particles = yield* this.#particles(this.model.trial_particles);
      let weights = particles.map((particle) => sum(this.wilds.ways(particle)));
      for (this.choicesRead = 0; this.choicesRead < this.chain.choices.length; this.choicesRead++) {
        const further = yield* this.#withChoice(this.choicesRead, particles, weights);
        if (this.choicesRead && effectiveShare(further) < this.model.least_effective) break;
        weights = further;
      }
      this.particlesEach = clip(
        1 / (USES_OF_AN_EFFECTIVE_PARTICLE * effectiveShare(weights)),
        1,
        this.model.most_particles
      );
      this.stream = this.chain.stream = new FastStream(seed + 1);
      this.chain.burnIn();
    }
    /** Determinizations `{hands, stock, seed, dealer, place, isShuffled}`. Only near `place`s depend on each other. */
    *sample(count) {
      const particles = yield* this.#particles(Math.round(count * this.particlesEach));
      let weights = particles.map((particle) => sum(this.wilds.ways(particle)));
      for (let number = 0; number < this.choicesRead; number++)
        weights = yield* this.#withChoice(number, particles, weights);
      const [step, offset] = [sum(weights) / count, this.stream.random()];
      let [row, total] = [0, weights[0]];
      return range(count).map((number) => {
        while (total < (number + offset) * step && row < weights.length - 1) total += weights[++row];
        return { ...this.#determinize(particles[row]), place: row / particles.length };
      });
    }
    #determinize(particle) {
      const [{ table, seat, hand, past }, { chain, stream: stream2 }] = [this.position, this];
      const hands = table.sizes.map((_, each) => each === seat ? hand : chain.cardsAt(particle, each, NEVER).hand);
      const [rest, [start, stop]] = [
        chain.cardsAt(particle, STOCK, NEVER).hand,
        this.wilds.places(pick(this.wilds.ways(particle), stream2))
      ];
      let stock;
      do
        stock = shuffled(rest, stream2).slice(0, table.stockSize);
      while (!stock.slice(start, stop).every((card) => cannotStart(table.rules, card)));
      if (this.held.length < MOST_HELD) this.held.push(hands);
      const dealer = past?.dealer ?? stream2.below(hands.length);
      return { hands, stock, seed: stream2.below(2 ** 31), dealer, isShuffled: start === stop };
    }
    /** To how often these players draw by choice, so that the chain proposes what they would do. */
    *#fitDrawRate() {
      const [particles, chances] = [yield* this.#particles(this.model.trial_particles / 4), []];
      for (const [number, { action }] of this.chain.choices.entries()) {
        for (const particle of action >= DRAW ? particles : []) {
          const { likelihood, byChoice } = this.#likelihood(number, particle);
          if (byChoice) chances.push(likelihood);
          yield;
        }
      }
      this.chain.drawRate = chances.length ? mean(chances) : FIRST_DRAW_RATE;
      this.chain.burnIn();
    }
    *#particles(count) {
      const particles = [];
      while (particles.length < count) {
        this.chain.advance(Math.max(SWAPS_A_PIECE * this.chain.movable.length, FEWEST_SWAPS));
        particles.push(this.chain.particle());
        yield;
      }
      return particles;
    }
    /** A light particle is then dropped or made heavier, by a fair lottery, so that few are asked about in vain. */
    *#withChoice(number, particles, before) {
      const weights = [...before];
      for (const [place, particle] of particles.entries()) {
        if (!weights[place]) continue;
        const { likelihood, byChoice } = this.#likelihood(number, particle);
        weights[place] *= likelihood / (byChoice ? this.chain.drawRate : 1);
        yield;
      }
      const light = LIGHT * mean(weights);
      return weights.map((weight) => weight < light ? Number(this.stream.random() < weight / light) : weight / light);
    }
    /** Of one choice, and whether it was to draw or pass with a card to play. */
    #likelihood(number, particle) {
      const { table, action } = this.chain.choices[number];
      const { hand, drawn: latest } = this.chain.cardsAt(particle, table.player, table.moves);
      const drawn = table.draws ? latest : null;
      const key = String.fromCharCode(...hand, drawn ?? 99);
      if (!this.#known[number].has(key)) {
        const [legal, judge] = [legalActions(table, hand, drawn), this.judges[table.player]];
        const position = { table, seat: table.player, hand, drawn, scores: this.position.scores, legal };
        const { epsilon } = judge.style.careless ? KNOWN : ASSUMED;
        const likelihood = legal.length > 1 ? (1 - epsilon) * judge.chancesAt(position)(action) + epsilon / legal.length : 1;
        this.#known[number].set(key, { likelihood, byChoice: legal[0] <= JOKER && action >= DRAW });
      }
      return this.#known[number].get(key);
    }
  };
  var effectiveShare = (weights) => mean(weights) ** 2 / mean(weights.map((weight) => weight ** 2));

  // web/bot/search/tally.mjs
  var Tally = class {
    determinizations = 0;
    rollouts = 0;
    #rounds = [];
    // `{sums, counts}` by group, with sums only for the moves that were tried
    #known = /* @__PURE__ */ new Map();
    /** If it `isCautious`, its margins allow for results that have not come up. */
    constructor(isCautious) {
      this.unseen = isCautious ? Z ** 2 / 2 : 0;
    }
    /** `chances` go by determinization and then as `moves`. The first round must have every move. */
    add(moves, { chances, groups }) {
      const [sums, counts] = [new Map(moves.map((move) => [move, new Float64Array(GROUPS)])), new Float64Array(GROUPS)];
      groups.forEach((group, row) => {
        counts[group] += 1;
        moves.forEach((move, column) => sums.get(move)[group] += chances[row][column]);
      });
      this.#rounds.push({ sums: sums.set(null, new Float64Array(GROUPS)), counts });
      this.determinizations += groups.length;
      this.rollouts += groups.length * moves.length;
      this.#known.clear();
    }
    /** `{value, margin}`. */
    chance(move) {
      return this.lead(move, null);
    }
    /** How far a move is ahead of another, in the rounds that tried both. */
    lead(move, other) {
      if (move === other) return { value: 0, margin: 0 };
      const key = `${move} ${other}`;
      return this.#known.get(key) ?? this.#known.set(key, this.#estimate(move, other)).get(key);
    }
    #estimate(move, other) {
      const rounds = this.#rounds.filter(({ sums: sums2 }) => sums2.has(move) && sums2.has(other));
      const byGroup = (numberOf) => range(GROUPS).map((group) => sum(rounds.map((round) => numberOf(round, group))));
      const sums = byGroup((round, group) => round.sums.get(move)[group] - round.sums.get(other)[group]);
      const counts = byGroup((round, group) => round.counts[group]);
      const [size, groups] = [sum(counts), counts.filter(Boolean).length];
      const value = sum(sums) / size;
      const squares = counts.map((count, group) => (sums[group] - value * count) ** 2 / Math.max(1 - count / size, 1e-9));
      const student = Z + (Z ** 3 + Z) / (4 * Math.max(groups, 2) - 7.5);
      return { value, margin: student * Math.sqrt((groups > 1 ? sum(squares) : (size / 2) ** 2) + this.unseen) / size };
    }
  };

  // web/bot/search/core.mjs
  var Search = class {
    best = 0;
    /** `evaluator(position, sample, moves)` is a generator. The `ranking` is as in Python. */
    constructor(belief, evaluator, moves, { clearlyBehind, handicaps, kept: kept2 = [], isCautious = false }) {
      Object.assign(this, { belief, evaluator, moves, clearlyBehind, handicaps, kept: kept2 });
      [this.tally, this.live] = [new Tally(isCautious), range(moves.length)];
    }
    *round(count) {
      const [moves, sample] = [this.live.map((move) => this.moves[move]), yield* this.belief.sample(count)];
      this.tally.add(this.live, yield* this.evaluator(this.belief.position, sample, moves));
      this.#rank();
    }
    /** At most so many rollouts, until one move is left. Each round has twice as many as the one before. */
    *runCounted(rollouts) {
      while (this.live.length > 1) {
        const [spent, moves] = [this.tally.rollouts, this.live.length];
        const wanted = Math.max(Math.floor((spent + Math.floor(rollouts / FIRST_PART)) / moves), SMALLEST_ROUND);
        const count = Math.min(wanted, Math.floor((rollouts - spent) / moves), LARGEST_ROUND);
        if (count < (spent ? SMALLEST_ROUND : 1)) break;
        yield* this.round(count);
      }
      return this.moves[this.best];
    }
    /** Handicaps count from the likeliest move that is left, and shrink with the noise. */
    #rank() {
      const [{ tally, handicaps }, [first]] = [this, this.live];
      const handicap = (move) => (handicaps[move] - handicaps[first]) * tally.lead(first, move).margin;
      const best = this.best = bestOf(this.live, (move) => clip(tally.chance(move).value, 0, 1) - handicap(move));
      this.live = this.live.filter((move) => {
        const { value, margin } = tally.lead(best, move);
        return value + handicap(move) - handicap(best) < this.clearlyBehind * margin || move === best || this.kept.includes(move);
      });
    }
  };

  // web/bot/search/draw_luck.mjs
  function noteDraw({ table, hands, stock }, watched, luck) {
    const [{ rules, player, top, suit }, rival] = [table, table.seatAfter(table.player)];
    const kinds = [0, 0, 0];
    stock.forEach((card, place) => {
      const share2 = (place === 0) - 1 / stock.length;
      if (rules.wild[card]) kinds[0] += share2;
      else if (matches(rules, top, suit, card)) {
        kinds[1] += share2;
        if (!hands[rival].some((reply) => matches(rules, card, suitOf(card), reply))) kinds[2] += share2;
      }
    });
    const side = arePartners(rules, player, watched) ? 1 : -1 / (rules.sides - 1);
    kinds.forEach((amount, kind) => {
      luck[kind] += side * amount / (table.sizes[player] || 1);
      luck[3 + kind] += side * amount / (table.sizes[rival] || 1);
    });
  }
  function withoutLuck(results, luck) {
    if (results.length < 2) return results;
    const middle = Math.ceil(results.length / 2);
    const [early, late] = [[0, middle], [middle]].map((half) => fitted(results.slice(...half), luck.slice(...half)));
    return results.map((result, row) => result - dot(luck[row], row < middle ? late : early));
  }
  function fitted(results, luck) {
    const [average, kinds] = [mean(results), range(KINDS_OF_LUCK)];
    const rows = kinds.map((kind) => [
      ...kinds.map((other) => sum(luck.map((each) => each[kind] * each[other])) + RIDGE * (kind === other)),
      sum(luck.map((each, row) => each[kind] * (results[row] - average)))
    ]);
    for (const kind of kinds) {
      const pivot = rows[kind].map((number) => number / rows[kind][kind]);
      for (const other of kinds)
        rows[other] = other === kind ? pivot : rows[other].map((n, at) => n - rows[other][kind] * pivot[at]);
    }
    return rows.map((row) => row.at(-1));
  }

  // web/bot/search/equity.mjs
  var MOST_HANDS_A_GROUP = 64;
  var MOST_HANDS_A_GAME = 200;
  var HandPool = class {
    /** `pointsOf(number)` plays a hand that seat `number % players` deals. Between `alike` players it serves for all. */
    constructor(rules, pointsOf2, alike, batch) {
      Object.assign(this, { rules, pointsOf: pointsOf2, alike, batch, hands: [] });
    }
    /** To so many hands, and enough to outlast a game. */
    *fill(hands = 0) {
      const { players, target } = this.rules;
      yield* this.#play(TRIAL_HANDS);
      const usualLength = target / Math.max(mean(this.hands.slice(0, TRIAL_HANDS).flat()), 0.1);
      const handsAGroup = Math.min(Math.round(2 * usualLength) + 4 * players, MOST_HANDS_A_GROUP);
      this.groups = clip(Math.floor(this.batch / handsAGroup), FEWEST_GROUPS, GROUPS);
      this.games = Math.max(Math.round(HANDS_ADDED_UP / Math.max(usualLength, 4) / 4), 1);
      this.handsARow = this.alike ? 1 : players;
      const wanted = Math.max(hands, this.groups * handsAGroup, this.hands.length);
      this.rows = Math.ceil(wanted / this.groups / this.handsARow);
      yield* this.#play(this.rows * this.groups * this.handsARow);
    }
    /** After a hand that `dealer` dealt. Calls with the same group and seed meet the same hands. */
    chance(before, lastDealer, group, seed) {
      const [{ rules, rows, handsARow }, stream2] = [this, new FastStream(seed)];
      const game = () => {
        const first = stream2.below(rows);
        let [scores, dealer] = [before, lastDealer];
        for (let hand = 0; hand < MOST_HANDS_A_GAME; hand++) {
          const step = Math.floor(hand / handsARow);
          dealer = (dealer + 1) % rules.players;
          const points = this.#points(step < rows ? (first + step) % rows : stream2.below(rows), group, dealer);
          scores = scores.map((score, seat) => score + points(seat));
          if (Math.max(...scores) >= rules.target) return winShare(gameWinnersOf(rules, scores), rules, 0);
        }
        return chanceByLead(rules, scores);
      };
      return mean(range(this.games).map(game));
    }
    #points(row, group, dealer) {
      const { players } = this.rules;
      const number = (row * this.groups + group) * this.handsARow + (this.alike ? 0 : dealer);
      return (seat) => this.hands[number][(seat + number - dealer + players) % players];
    }
    *#play(count) {
      while (this.hands.length < count) {
        this.hands.push(this.pointsOf(this.hands.length));
        yield;
      }
    }
  };
  function chanceByLead({ target, scoring, sides }, scores) {
    const spread = SCORE_SPREAD * Math.sqrt(target - Math.max(...scores) + 10) * (scoring === "penalty" ? -1 : 1);
    return 1 / sum(scores.slice(0, sides).map((score) => Math.exp((score - scores[0]) / spread)));
  }

  // web/bot/search/playout.mjs
  var Playout = class _Playout {
    luck = Array(KINDS_OF_LUCK).fill(0);
    // of the `watched` seat
    choices = 0;
    // that any seat has had
    constructor(judges, hand, scores, seed, watched = null) {
      Object.assign(this, { judges, hand, scores, watched, lots: new FastStream(~seed) });
      this.lastMove = hand.table.moves + LONGEST_ROLLOUT;
    }
    /** From a position, after one of its moves. */
    static after({ table, drawn, scores, seat }, { hands, stock, seed, isShuffled }, move, judges) {
      const [stream2, copies] = [new FastStream(seed), hands.map((cards) => [...cards])];
      const hand = new Hand(table.clone(), copies, [...stock], (cards) => shuffled(cards, stream2), drawn);
      const playout = new _Playout(judges, hand, scores, seed, isShuffled ? seat : null);
      makeWhole(move, hand.table, (action) => playout.apply(action));
      return playout;
    }
    /** Some rules let a hand go round for thousands of moves, so it is also over if it has been stopped. */
    get isOver() {
      return this.hand.table.ending !== null || this.hand.table.moves >= this.lastMove;
    }
    /** As `scoreHand` gives it. A hand that was stopped is left undecided. */
    outcome() {
      const [{ table }, { scores }] = [this.hand, this];
      if (table.ending) return this.hand.scored(scores);
      const everyone = [...scores.keys()];
      return { points: scores.map(() => 0), winners: [], scores, gameWinners: table.rules.target ? [] : everyone };
    }
    /** Until the hand is over, or else `seat` has to act, unless it `skips` forced moves. Gives that position. */
    playOn(seat = null, skips = true) {
      while (!this.isOver) {
        const [{ table, hands, drawn }, legal] = [this.hand, this.hand.legal()];
        if (legal.length === 1 && (skips || table.player !== seat)) {
          this.apply(legal[0]);
          continue;
        }
        const position = { table, seat: table.player, hand: hands[table.player], drawn, scores: this.scores, legal };
        this.choices += legal.length > 1;
        if (table.player === seat) return position;
        this.answer(position);
      }
      return null;
    }
    answer(position) {
      this.apply(position.legal.length > 1 ? this.judges[position.seat].act(position, this.lots) : position.legal[0]);
    }
    apply(action) {
      if (action === DRAW && this.watched !== null && !this.hand.table.penalty)
        noteDraw(this.hand, this.watched, this.luck);
      this.hand.apply(action);
    }
  };

  // web/bot/search/evaluators.mjs
  var MOST_POOLS = 8;
  var pools = /* @__PURE__ */ new WeakMap();
  var Rollouts = class {
    choices = 0;
    // the work so far, which is nearly all in the network
    constructor(position, judges, batch) {
      const [{ rules }, own2] = [position.table, judges[position.seat]];
      this.areAlike = judges.every((judge) => judge === own2);
      const samples = this.areAlike && isEndgame(position);
      this.judges = samples ? judges.map(() => own2.sampling) : judges;
      this.hasValues = this.areAlike && own2.knowsChances && !samples;
      this.mayHoard = rules.voluntary_draw && own2.style.brisk !== true;
      const fromTheSeat = judges.map((_, place) => judges[(position.seat + place) % rules.players]);
      this.pool = rules.target && new HandPool(rules, firstHands(rules, fromTheSeat), this.areAlike, batch);
    }
    /** Each hand is played out, and is worth its equity, less the luck of the draws. With `sharesTails`, as in Python. */
    *toTheEnd(position, sample, moves, sharesTails = false) {
      const [groups, rows] = [yield* this.#groupsOf(sample), []];
      const patience = sharesTails && this.hasValues && !this.mayHoard && moves.length > 1 ? LONG_HAND : 0;
      for (const [row, deal] of sample.entries()) {
        const playouts = moves.map((move) => Playout.after(position, deal, move, this.judges));
        const tails = playouts.map((playout) => this.#untilLong(playout, position.seat, patience));
        const long = range(moves.length).filter((place) => tails[place].isLong);
        const standIn = long[deal.seed % long.length];
        const ends = [];
        for (const [place, playout] of playouts.entries()) {
          if (!tails[place].isLong || place === standIn) {
            playout.playOn();
            ends[place] = this.#equity(playout.outcome(), position, deal, groups[row]);
          }
          this.choices += playout.choices;
          yield;
        }
        rows.push(
          tails.map(({ isLong, expected: expected2, luck }, place) => {
            const source = isLong ? standIn : place;
            const later = playouts[source].luck.map((amount, kind) => amount + luck[kind] - tails[source].luck[kind]);
            return { share: ends[source] + expected2 - tails[source].expected, luck: later };
          })
        );
      }
      const columns = moves.map(
        (_, at) => withoutLuck(...["share", "luck"].map((key) => rows.map((row) => row[at][key])))
      );
      return { chances: rows.map((_, row) => columns.map((column) => column[row])), groups };
    }
    /** Rollouts are truncated, and are worth what the seat's value head expects on the way. */
    *toValues(position, sample, moves) {
      const chances = [];
      for (const deal of sample) {
        chances.push(moves.map((move) => this.#valueOf(position, deal, move)));
        yield;
      }
      return { chances, groups: sample.map(({ place }) => Math.floor(place * GROUPS)) };
    }
    /** The equity of each of these finished hands. The determinizations only vary the hands that are to come. */
    *afterHands(position, sample, ends) {
      const [groups, outcomes, chances] = [
        yield* this.#groupsOf(sample),
        ends.map((end) => end.scored(position.scores)),
        []
      ];
      for (const [row, deal] of sample.entries()) {
        chances.push(outcomes.map((outcome) => this.#equity(outcome, position, deal, groups[row])));
        yield;
      }
      return { chances, groups };
    }
    #untilLong(playout, seat, patience) {
      let [position, expected2] = [null, 0];
      for (let left = patience; left && (position = playout.playOn(seat)); left--) {
        const { best, chance } = this.judges[seat].weigh(position);
        if (left === 1) {
          const [{ stockSize, pileSize }, luck] = [position.table, [...playout.luck]];
          playout.apply(best);
          return { isLong: stockSize + pileSize >= FEWEST_LOOSE_CARDS, expected: chance, luck };
        }
        playout.apply(best);
      }
      return { isLong: false, expected: expected2, luck: [...playout.luck] };
    }
    #valueOf(position, deal, move) {
      const [{ seat }, { rules }] = [position, position.table];
      let [playout, dealer, total, expected2] = [
        Playout.after(position, { ...deal, isShuffled: false }, move, this.judges),
        deal.dealer,
        0,
        0
      ];
      for (let decision = 1; decision <= VALUED_AT.at(-1); decision++) {
        let waiting = null;
        while (playout && !(waiting = playout.playOn(seat))) {
          const { scores, gameWinners } = playout.outcome();
          this.choices += playout.choices;
          if (gameWinners.length || !playout.hand.table.ending) {
            [playout, expected2] = [null, gameWinners.length ? winShare(gameWinners, rules, seat) : 1 / rules.sides];
          } else {
            const { shuffled: shuffled2 } = playout.hand;
            dealer = (dealer + 1) % rules.players;
            playout = new Playout(
              this.judges,
              Hand.dealt(rules, dealer, shuffled2(rules.cards), shuffled2),
              scores,
              deal.seed
            );
          }
        }
        if (waiting) {
          const { best, chance } = this.judges[seat].weigh(waiting);
          playout.apply(best);
          expected2 = chance;
        }
        if (VALUED_AT.includes(decision)) total += expected2;
      }
      this.choices += playout?.choices ?? 0;
      return total / VALUED_AT.length;
    }
    *#groupsOf(sample) {
      if (this.pool) yield* this.pool.fill();
      return sample.map(({ place }) => Math.floor(place * (this.pool?.groups ?? GROUPS)));
    }
    #equity({ scores, gameWinners }, { table: { rules }, seat }, { dealer, seed }, group) {
      if (gameWinners.length) return winShare(gameWinners, rules, seat);
      const fromTheSeat = [...scores.slice(seat), ...scores.slice(0, seat)];
      return this.pool.chance(fromTheSeat, (dealer - seat + rules.players) % rules.players, group, seed);
    }
  };
  function firstHands(rules, judges) {
    const kept2 = pools.get(judges[0]) ?? pools.set(judges[0], /* @__PURE__ */ new Map()).get(judges[0]);
    const key = JSON.stringify([rules, judges.map(({ style }) => style.careless)]);
    if (!kept2.has(key) && kept2.size >= MOST_POOLS) kept2.clear();
    const hands = kept2.get(key) ?? kept2.set(key, []).get(key);
    const play = (number) => {
      const stream2 = new FastStream(number * 7919);
      const mixed = (cards) => shuffled(cards, stream2);
      const hand = Hand.dealt(rules, number % rules.players, mixed(rules.cards), mixed);
      const playout = new Playout(judges, hand, Array(rules.players).fill(0), number);
      playout.playOn();
      return playout.outcome().points;
    };
    return (number) => hands[number] ??= play(number);
  }

  // web/bot/analysis/facts.mjs
  var CLEAR_GAP = 0.1;
  var TELLING_EVIDENCE = 0.05;
  var POINTS_WORTH_SHEDDING = 5;
  var SHARE_OF_THE_LEAD = 1 / 3;
  var LONGEST_LINE2 = 7;
  function factsFor(position, best, other, held, lead = 0) {
    if (best[0] <= JOKER && cardsIn(best).length === position.hand.length) return [{ kind: "goes_out" }];
    if (best[0] === CALL || best[0] === CATCH) return [{ kind: best[0] === CALL ? "calls" : "catches" }];
    const sequels = [best, other].map((move) => sequelOf(position, move));
    const kinds = [ofTheNextTurn, ofTheCardsKept, ofTheCardsShed];
    return thatMatter(
      kinds.flatMap((kind) => [...kind(position, ...sequels, held)]),
      lead
    );
  }
  function thatMatter(found, lead) {
    const worths = found.map(([difference, fact]) => [difference * REASON_PHRASES.worths[fact.kind], fact]);
    return worths.sort(([a], [b]) => b - a).flatMap(([worth, fact]) => worth >= SHARE_OF_THE_LEAD * lead ? [fact] : []);
  }
  function endgameFact({ seat }, best, other) {
    const [result, otherwise] = [best, other].map(
      ({ value, endsGame }) => endsGame ? ["loss", "tie", "win"][1 + value / WON] : value
    );
    const moves = [];
    for (const action of best.actions) {
      const names = moves.length && action > JOKER && action < DRAW;
      moves.push(names ? `${moves.pop()} ${ACTION_NAMES[action]}` : ACTION_NAMES[action]);
    }
    const [line, ends] = [moves.slice(0, LONGEST_LINE2), moves.length <= LONGEST_LINE2];
    return { kind: "endgame", seat: 1 - seat, result, otherwise, is_even: best.value === other.value, line, ends };
  }
  function sequelOf(position, move) {
    const parts = { move, action: move[0], cards: cardsIn(move) };
    if (move[0] >= DRAW && position.table.decision !== "set") return { ...parts, kept: position.hand, table: null };
    const { table, hand: kept2 } = afterMove(position, move);
    return { ...parts, kept: kept2, table: table.decision === "turn" ? table : null };
  }
  var isOpponent = ({ table, seat }, other) => !arePartners(table.rules, seat, other);
  var isPartner = (position, other) => other !== position.seat && !isOpponent(position, other);
  var cardsOwed = (table) => table ? Math.min(table.penalty, cardsToDraw(table)) : 0;
  var stuckShare = (table, held) => mean(held.map((hands) => !hands[table.player].some((card) => isPlayable(table, card))));
  var lackingShare = ({ rules, suit }, held, seat) => mean(held.map((hands) => !hands[seat].some((card) => suitOf(card) === suit && !rules.wild[card])));
  function* ofTheNextTurn(position, { table, kept: kept2 }, { table: otherwise }, held) {
    if (!table) return;
    const [seat, rival, { sizes, rules }] = [table.player, otherwise?.player, position.table];
    const [penalty, less] = [table, otherwise].map(cardsOwed);
    if (less && isPartner(position, rival) && !(penalty && isPartner(position, seat))) {
      yield [less, { kind: "spares_partner", seat: rival, cards: less }];
    }
    if (penalty > less && isOpponent(position, seat)) {
      const fact = { kind: "penalty", seat, cards: penalty, answers: 1 - stuckShare(table, held) };
      yield [
        (penalty - less + rules.penalty_ends_turn) * (1 - fact.answers),
        rules.penalty_ends_turn ? fact : { ...fact, keeps_turn: true }
      ];
    } else if (!otherwise || rival === position.seat) {
      return;
    } else if (seat === position.seat) {
      if (kept2.some((card) => isPlayable(table, card))) yield [1, { kind: "plays_again" }];
    } else if (table.penalty || otherwise.penalty) {
      return;
    } else if (seat === rival) {
      yield* ofTheCardsHeld(position, table, otherwise, held);
    } else if (isOpponent(position, rival)) {
      if (sizes[rival] < Math.min(sizes[seat], 3))
        yield [1, { kind: "holds_up", seat: rival, cards: sizes[rival], instead: seat }];
      if (!isOpponent(position, seat)) yield [1, { kind: "partner_plays", seat, cards: sizes[seat] }];
    }
  }
  function* ofTheCardsHeld(position, table, otherwise, held) {
    const [seat, suit] = [table.player, SUITS[table.suit]];
    const [stuck, less] = [table, otherwise].map((each) => stuckShare(each, held));
    if (!isOpponent(position, seat)) {
      if (less - stuck >= CLEAR_GAP)
        yield [less - stuck, { kind: "partner_follows", seat, chance: 1 - stuck, otherwise: 1 - less }];
      return;
    }
    if (stuck - less >= CLEAR_GAP) {
      const evidence = whyStuck(position, table, otherwise, held);
      yield [stuck - less, { kind: "stuck", seat, suit, chance: stuck, otherwise: less, ...evidence }];
    }
    if (!table.rules.teams) return;
    const partner = table.seatAfter(seat);
    const [has, had] = [table, otherwise].map((each) => 1 - lackingShare(each, held, partner));
    if (has - had >= CLEAR_GAP)
      yield [has - had, { kind: "partner_suit", seat: partner, suit, chance: has, otherwise: had }];
  }
  function* ofTheCardsKept({ table }, best, other) {
    const [{ rules }, card, rival] = [table, best.action, other.action];
    const hasEffect = (action) => action <= JOKER && rules.effect[action] !== NO_EFFECT;
    if (rules.wild[rival] && !rules.wild[card]) {
      const last = card <= JOKER && rules.finish_on_special && best.kept.every((each) => rules.wild[each]);
      yield [1 + 3 * last, { kind: "saves_wild", card: codeOf(rival), last }];
    } else if (hasEffect(rival) && !best.cards.some(hasEffect)) yield [1, { kind: "saves_action", card: codeOf(rival) }];
    if (best.cards.length > other.cards.length) {
      const taken = rival === DRAW ? Math.min(Math.max(table.penalty, 1), cardsToDraw(table)) : 0;
      const [cards2, otherwise2] = [best.kept.length, other.kept.length + taken];
      yield [otherwise2 - cards2, { kind: "fewer_cards", cards: cards2, otherwise: otherwise2 }];
    }
    if (!best.table || !other.table) return;
    const [plain2, otherPlain] = [best, other].map(({ kept: kept2 }) => kept2.filter((each) => !rules.wild[each]));
    const [suits, otherSuits, ranks, otherRanks] = [suitOf, rankOf].flatMap((of) => [plain2.map(of), otherPlain.map(of)]);
    const [count, kinds] = [
      (items, item) => items.filter((each) => each === item).length,
      (items) => new Set(items).size
    ];
    const [cards, otherwise] = [count(suits, best.table.suit), count(otherSuits, other.table.suit)];
    if (best.table.suit !== other.table.suit && cards > otherwise) {
      const [suit, other_suit] = [best, other].map((each) => SUITS[each.table.suit]);
      yield [cards - otherwise + !otherwise, { kind: "own_suit", suit, cards, otherwise, other_suit }];
    }
    if (plain2.length !== otherPlain.length) return;
    if (kinds(suits) > kinds(otherSuits))
      yield [1, { kind: "more_suits", suits: kinds(suits), otherwise: kinds(otherSuits) }];
    const [rank, fewer] = [rankOf(rival), kinds(otherRanks) - kinds(ranks)];
    if (fewer > 0 && count(ranks, rank) > Math.max(count(otherRanks, rank), 1)) {
      yield [fewer, { kind: rules.sets ? "keeps_set" : "keeps_pair", rank: RANKS[rank], cards: count(ranks, rank) }];
    }
  }
  function* ofTheCardsShed(position, best, other) {
    const [{ rules, sizes }, card, rival] = [position.table, best.action, other.action];
    if (Math.max(card, rival) > JOKER) return;
    const [points, fewer] = [best, other].map(({ cards }) => handTotal(rules, cards));
    if (rules.target && points - fewer >= POINTS_WORTH_SHEDDING) {
      const fewest = Math.min(...sizes.filter((_, each) => isOpponent(position, each)));
      yield [(points - fewer) / Math.max(fewest, 1), { kind: "sheds", points, otherwise: fewer, fewest }];
    }
    if (rules.wild[card] || rules.wild[rival] || best.move.length > 1 || other.move.length > 1) return;
    const ranks = unseenCards(position).map(rankOf);
    const [unseen2, otherwise] = [card, rival].map((played) => ranks.filter((rank) => rank === rankOf(played)).length);
    if (unseen2 < otherwise) yield [otherwise - unseen2, { kind: "rank", card: codeOf(card), unseen: unseen2, otherwise }];
  }
  function whyStuck(position, table, otherwise, held) {
    const [both, seat, unseen2] = [[table, otherwise], table.player, unseenCards(position)];
    const [stuck, less] = both.map((each) => stuckShare(each, held));
    const [lacks, lacksOther] = both.map((each) => lackingShare(each, held, seat));
    const fitting = both.map((each) => unseen2.filter((card) => isPlayable(each, card)).length);
    const [byCount, lessByCount] = fitting.map((cards) => chanceOfNoneOf(cards, unseen2.length, table.sizes[seat]));
    const half = (stuck - less) / 2;
    const isBySuit = lacks - lacksOther >= half;
    if (isBySuit && stuck >= byCount + TELLING_EVIDENCE) {
      const [turns, otherTurns] = both.map(({ suit }) => turnsSinceADraw(position.events, table, suit));
      if (turns && !(otherTurns && otherTurns <= turns)) return { drew_turns_ago: turns };
      if (!turns && !table.history[seat][COULD_SUIT + table.suit]) return { lacks: true };
    }
    if (byCount - lessByCount >= half) return { cards_that_follow: fitting[0], cards_that_follow_other: fitting[1] };
    const latest = position.events.findLast((event) => event.seat === seat);
    if (isBySuit) return latest?.type === "suit" && latest.suit === otherwise.suit ? { named: SUITS[latest.suit] } : {};
    const isByRank = !table.rules.wild[otherwise.top] && table.suit === otherwise.suit;
    return isByRank ? { by_rank: RANKS[rankOf(otherwise.top)] } : {};
  }
  function chanceOfNoneOf(cards, among, held) {
    let chance = 1;
    for (let taken = 0; taken < held; taken++) chance *= Math.max(among - cards - taken, 0) / (among - taken);
    return chance;
  }
  function turnsSinceADraw(events, { rules, player: seat }, suit) {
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

  // web/bot/analysis/prospects.mjs
  var STANDARD_ERRORS = 3;
  function* prospectFacts(belief, judges, moves, lead, determinizations) {
    const [{ position }, sample] = [belief, yield* belief.sample(determinizations)];
    for (const turns of REASON_PHRASES.horizons) {
      const pairs = [];
      for (const deal of sample) {
        pairs.push(moves.map((move) => playOn(position, Playout.after(position, deal, move, judges), turns)));
        yield;
      }
      const [fact] = thatMatter(differences(pairs, turns), lead);
      if (fact) return [fact];
    }
    return [];
  }
  function differences(pairs, turns) {
    return Object.entries(REASON_PHRASES.least_gaps).flatMap(([kind, least]) => {
      const gaps = pairs.map(([ours, theirs]) => (ours[kind] - theirs[kind]) * Math.sign(least));
      const gap = mean(gaps);
      const error = Math.sqrt(mean(gaps.map((each) => (each - gap) ** 2)) / gaps.length);
      const [figure, otherwise] = [0, 1].map((place) => mean(pairs.map((pair) => pair[place][kind])));
      const fact = { kind, turns, [["draws", "wilds"].includes(kind) ? "cards" : "chance"]: figure, otherwise };
      return gap >= Math.max(Math.abs(least), STANDARD_ERRORS * error) ? [[gap, fact]] : [];
    });
  }
  function playOn({ seat, table: { rules } }, playout, horizon) {
    let [turns, follows, position] = [0, false, null];
    while (position = playout.playOn(seat, false)) {
      const starts = position.table.decision === "turn" && !position.table.draws;
      follows ||= starts && !turns && position.legal.some((action) => action <= JOKER && !rules.wild[action]);
      if (starts && ++turns > horizon) break;
      playout.answer(position);
    }
    const [soon, drawn] = [!position && playout.outcome().winners.includes(seat), playout.hand.draws[seat]];
    const beaten = !position && !soon;
    return {
      soon,
      beaten,
      danger: beaten && !turns,
      follows,
      draws: drawn.length,
      wilds: drawn.filter((card) => rules.wild[card]).length
    };
  }

  // web/bot/analysis/study.mjs
  var QUICK = {
    choices: 2500,
    precision: 0,
    first: 8,
    handicap: 1,
    nodes: MASTER.nodes / 2,
    pool: POOL_BATCH_IF_SLOW,
    prospects: 48,
    isQuick: true
  };
  var REFINED = {
    choices: 4e5,
    precision: 0.027,
    first: 64,
    handicap: 0.3,
    nodes: ANALYSIS_NODES,
    pool: 512,
    prospects: 384
  };
  var BEYOND_NOISE = 1.5;
  var MOST_FACTS = 2;
  var FEWEST = 256;
  var NEVER_ADVISED = 1e9;
  var VALUE_ERROR = 0.03;
  var VALUE_ERROR_IF_HOARDING = 0.12;
  var stakeOf = (rules) => rules.target ? "game" : "hand";
  function* analysePosition(position, players, look, names, present2) {
    const answers2 = function* (study2, isLast) {
      const { best } = study2;
      const rivals = study2.ranked().filter((move) => !study2.areAlike(move, best));
      const interest = ([action]) => study2.areAlike([action], [best[0]]) ? 0 : action === DRAW ? 1 : 2;
      const alone = { reason: "There is no other move.", facts: [], tooCloseToCall: false };
      const why = rivals.length ? yield* study2.why(bestOf(rivals, interest), names, isLast) : alone;
      const [{ loss, lossLow, lossHigh, ...top }, moves] = [
        study2.entry(best),
        study2.ranked().map((move) => study2.entry(move))
      ];
      return present2({ ...top, chanceOf: stakeOf(position.table.rules), moves, ...why });
    };
    const quick = yield* studyOf(position, players, QUICK);
    const first = yield* answers2(yield* quick.run(), true);
    if (look === QUICK || !quick.knowsChances) return first;
    yield first;
    const study = yield* studyOf(position, players, look);
    return yield* answers2(
      yield* study.run((sofar) => sofar.margin() < quick.margin() ? answers2(sofar, false) : null),
      true
    );
  }
  function* studyOf(position, players, look, { only = null, seed = 0 } = {}) {
    const study = new Study(position, players, look, only);
    yield* study.prepare(seed);
    return study;
  }
  var Study = class {
    lines = null;
    // of best play after each move that is tried, in an endgame that could be solved
    #assured;
    // against a lower level: whether best play makes sure of more than the playouts give
    #exact = new Tally(false);
    constructor(position, players, look, only) {
      const { table, spellings } = position;
      const judge = players[position.seat];
      const { move: usual, scores } = policysMove(judge, position);
      const lastResorts = [DRAW, PASS].filter((each) => table.decision === "turn" && spellings.has(each));
      Object.assign(this, { position, players, look, scores, rules: table.rules, knowsChances: judge.knowsChances });
      const isUsual = (move) => startsASet(table.rules, move[0]) ? this.areAlike(move, usual) : `${move}` === `${usual}`;
      const listed = movesOf({ ...position, legal: [.../* @__PURE__ */ new Set([...position.legal, ...lastResorts])] });
      this.moves = only ?? [usual, ...listed.filter((move) => !isUsual(move))];
      this.kinds = [...new Set(this.moves.map((move) => kindOf(move, position)))];
      this.tried = this.kinds.map((kind) => this.moves.find((move) => kindOf(move, position) === kind));
      this.rollouts = new Rollouts(position, players, look.pool);
      this.usesValues = Boolean(look.isQuick) && this.rollouts.hasValues;
      const isOpen = ([action]) => position.legal.includes(action) && (!this.usesValues || scores[action] > ILLEGAL);
      this.handicaps = this.tried.map(
        (move, place) => !place || only ? 0 : isOpen(move) ? look.handicap : NEVER_ADVISED
      );
    }
    *prepare(seed) {
      const { position, tried, look, handicaps } = this;
      if (isEndgame(position) && this.knowsChances)
        this.lines = yield* withinBudget(linesAfter(position, tried, look.nodes));
      this.isExact = Boolean(this.lines) && this.rollouts.areAlike;
      const belief = yield* beliefOf(position, this.players, seed, Boolean(look.isQuick));
      const ranking = { clearlyBehind: BEYOND_NOISE, handicaps, kept: range(tried.length), isCautious: !this.usesValues };
      this.search = new Search(belief, this.#evaluate.bind(this), tried, ranking);
    }
    /** `answers` may give a generator of an answer so far. `precision` may depend on what has been found. */
    *run(answers2 = () => null, precision = () => this.look.precision) {
      const { search, rollouts, look } = this;
      if (!this.knowsChances) yield* search.belief.sample(FEWEST);
      for (let count = this.knowsChances ? look.first : 0; count > 0; ) {
        if (rollouts.pool && !look.isQuick) yield* rollouts.pool.fill((search.tally.determinizations + count) / 2);
        yield* search.round(count);
        const done = search.tally.determinizations;
        const needed = Math.max(done * (this.margin() / precision(this)) ** 2 || 0, FEWEST);
        const spent = rollouts.choices + done * this.tried.length;
        const affordable = done * (look.choices - spent) / spent;
        count = needed > done ? Math.floor(Math.min(Math.max(1.03 * needed - done, look.first), 3 * done, affordable)) : 0;
        count = count < look.first ? 0 : count;
        const answer = count && answers2(this);
        if (answer) yield yield* answer;
      }
      return this;
    }
    *#evaluate(position, sample, moves) {
      const { rollouts, lines } = this;
      if (this.usesValues) return yield* rollouts.toValues(position, sample, moves);
      const played = yield* rollouts.toTheEnd(position, sample, moves, true);
      if (!lines) return played;
      const exact = yield* rollouts.afterHands(
        position,
        sample,
        lines.map(({ end }) => end)
      );
      this.#exact.add(range(moves.length), exact);
      if (this.isExact) return played;
      const total = ({ chances: chances2 }, place) => chances2.reduce((sum2, row) => sum2 + row[place], 0);
      this.#assured ??= moves.map((_, place) => total(exact, place) >= Math.min(total(played, place), sample.length));
      const chances = played.chances.map(
        (row, at) => row.map((chance, place) => this.#assured[place] ? exact.chances[at][place] : chance)
      );
      return { ...played, chances };
    }
    get best() {
      const open = this.tried.filter((_, place) => this.handicaps[place] < NEVER_ADVISED);
      if (this.isExact) return open.sort((a, b) => this.#compareLines(a, b))[0];
      const found = this.tried[this.search.best];
      const surest = this.lines && bestOf(open, (move) => this.#line(move).value);
      const isProven = surest && this.#line(surest).value > this.#line(found).value && this.lead(surest, found).value > 0;
      return isProven ? surest : found;
    }
    /** With the best first. */
    ranked() {
      const [{ best }, byScore] = [this, (a, b) => this.scores[b[0]] - this.scores[a[0]]];
      const byLoss = (a, b) => this.lead(best, a).value - this.lead(best, b).value;
      const order = !this.knowsChances ? byScore : this.isExact ? (a, b) => this.#compareLines(a, b) : byLoss;
      return [best, ...this.moves.filter((move) => move !== best).sort(order)];
    }
    areAlike(move, other) {
      return kindOf(move, this.position) === kindOf(other, this.position);
    }
    /** `{value, margin}`, over the other move. Over none, it is the move's own chance. */
    lead(move, other) {
      const [place, rival] = [move, other].map((each) => each && this.#placeOf(each));
      const { value, margin } = (this.isExact ? this.#exact : this.search.tally).lead(place, rival);
      const error = !this.usesValues || place === rival ? 0 : this.rollouts.mayHoard ? VALUE_ERROR_IF_HOARDING : VALUE_ERROR;
      return { value, margin: Math.hypot(margin, error) };
    }
    /** The widest of the losses, or of a single move's chance. */
    margin() {
      const { best, tried } = this;
      return Math.max(...tried.map((move) => this.lead(best, tried.length > 1 ? move : null).margin));
    }
    /** A move that looks better than the best has not beaten it clearly, and counts as its equal. */
    entry(move) {
      const named = {
        move: this.position.spellings.get(move[0]),
        naming: ACTION_NAMES[namingIn(move)] ?? null,
        ...startsASet(this.rules, move[0]) && { rest: move.slice(1).map((action) => ACTION_NAMES[action]) },
        name: moveName(move, this.rules.deck),
        exact: this.isExact,
        ...this.isExact && !this.#line(move).endsGame && { points: this.#line(move).value }
      };
      const figures = ["winChance", "ciLow", "ciHigh", "loss", "lossLow", "lossHigh"];
      if (!this.knowsChances) return { ...named, ...Object.fromEntries(figures.map((name) => [name, null])) };
      const [chance, loss] = [this.lead(move, null), this.lead(this.best, move)];
      const top = clip(this.lead(this.best, null).value, 0, 1);
      const shown = clip(chance.value, 0, top);
      const lost = top - shown;
      return {
        ...named,
        winChance: shown,
        ciLow: clip(chance.value - chance.margin, 0, shown),
        ciHigh: clip(chance.value + chance.margin, shown, 1),
        loss: lost,
        lossLow: clip(loss.value - loss.margin, -1, lost),
        lossHigh: clip(loss.value + loss.margin, lost, 1)
      };
    }
    /** Why the best move is put ahead of this one. The sentences are in configs/words/reasons.yaml. */
    *why(other, names, looksAhead = true) {
      const { best, position, rules } = this;
      const lead = this.knowsChances ? this.lead(best, other) : { value: 0, margin: 0 };
      const isClose = this.knowsChances && lead.value <= lead.margin;
      const facts = (yield* this.#facts(other, lead, isClose, looksAhead)).slice(0, MOST_FACTS);
      const isTaken = names.some((name, seat) => seat !== position.seat && name.toLowerCase() === "you");
      const reason = speaker(REASON_PHRASES, rules.deck)("{reason}", {
        best: moveName(best, rules.deck),
        other: moveName(other, rules.deck),
        is_close: isClose && !this.isExact,
        own_name: isTaken ? names[position.seat] : null,
        facts: facts.map((fact, place) => ({ ...fact, also: place > 0, seat_name: names[fact.seat] }))
      });
      return { reason, facts, tooCloseToCall: isClose };
    }
    /** Where the playouts cannot tell the moves apart, the facts still say why the policy may prefer its own. */
    *#facts(other, lead, isClose, looksAhead) {
      const [{ best, position, lines }, { belief }] = [this, this.search];
      if (this.isExact || lines && this.#line(best).value > this.#line(other).value) {
        const { value, margin } = this.search.tally.lead(this.#placeOf(best), this.#placeOf(other));
        return [{ ...endgameFact(position, this.#line(best), this.#line(other)), is_safer: value > margin }];
      }
      const found = factsFor(position, best, other, belief.held, lead.value);
      if (found.length || isClose || !looksAhead || !this.knowsChances) return found;
      return yield* prospectFacts(belief, this.rollouts.judges, [best, other], lead.value, this.look.prospects);
    }
    #placeOf(move) {
      return this.kinds.indexOf(kindOf(move, this.position));
    }
    #line(move) {
      return this.lines[this.#placeOf(move)];
    }
    /** Equal values go by how often the policy goes wrong after them. */
    #compareLines(a, b) {
      const played = (move) => this.search.tally.chance(this.#placeOf(move)).value;
      return this.#line(b).value - this.#line(a).value || played(b) - played(a);
    }
  };
  function* linesAfter(position, moves, nodes) {
    const [solver, lines] = [new Solver(position, nodes), []];
    for (const move of moves) lines.push(yield* solver.line(move));
    return lines;
  }

  // web/bot/analysis/review.mjs
  var MOST_CHOICES = 1e3;
  var FIRST_LOOKS = 3;
  var SECOND_LOOKS = 2;
  var RIVALS = 2;
  var SUSPECT = 0.02;
  var SECOND_CHOICES = { quick: 1e4, refined: 8e4 };
  function reviewGame(source, seat, { judgeAt, level, look, hand, most = 5, strict = true, ...given }) {
    if (!judgeAt("hard").knowsChances)
      throw new Error("a policy that was trained for points has no chances to review a game by");
    const game = seenGame(source, seat, strict, hand);
    const choices = choicesIn(game.moments);
    const levelOf = (each) => each === game.seat ? "hard" : given.opponent ?? (game.levels.length ? game.levels[each] : level);
    const players = Array.from({ length: game.rules.players }, (_, each) => judgeAt(levelOf(each)));
    const answer = (decisions) => ({
      chanceOf: stakeOf(game.rules),
      choices: choices.length,
      decisions: costliest(decisions, most)
    });
    return findMistakes(choices, players, { look, most, names: given.names ?? game.names }, answer);
  }
  var costliest = (items, most) => [...items].sort((a, b) => b.loss - a.loss).slice(0, most);
  function* findMistakes(choices, players, { look, most, names }, answer) {
    const [doubts, suspects, decisions] = [[], [], []];
    for (const choice of choices) {
      const position = readQuestion(choice.view, choice.reading);
      const { move, scores } = policysMove(players[position.seat], position);
      const agrees = choice.played.every((action, place) => action === move[place]);
      const doubt = isEndgame(position) ? Infinity : agrees ? 0 : scores[move[0]] - scores[choice.played[0]] || 1;
      if (doubt || look !== QUICK) doubts.push({ ...choice, position, doubt });
      yield;
    }
    const unsolved = doubts.filter(({ doubt }) => doubt < Infinity).sort((a, b) => b.doubt - a.doubt);
    const skipped = new Set(look === QUICK ? unsolved.slice(FIRST_LOOKS * most) : []);
    for (const choice of doubts.filter((each) => !skipped.has(each))) {
      const study = yield* (yield* studyOf(choice.position, players, QUICK)).run();
      const [ranked, { played }] = [study.ranked(), choice];
      const made = ranked.find((move) => played.every((action, at) => action === move[at])) ?? played;
      const rivals = study.tried.filter((move) => !study.areAlike(move, made));
      rivals.sort((a, b) => study.lead(b, made).value - study.lead(a, made).value);
      const { value, margin } = rivals.length ? study.lead(rivals[0], made) : { value: 0, margin: 0 };
      const loss = value + (choice.doubt ? 0 : -margin);
      const usual = choice.doubt && !study.areAlike(study.tried[0], made) ? [study.tried[0]] : [];
      if (loss > SUSPECT)
        suspects.push({ ...choice, loss, made, rivals: [.../* @__PURE__ */ new Set([...rivals.slice(0, RIVALS), ...usual])] });
    }
    for (const suspect of costliest(suspects, SECOND_LOOKS * most)) {
      const mistake = yield* confirmed(suspect, players, look, names);
      if (mistake && decisions.push(mistake)) yield answer(decisions);
    }
    return answer(decisions);
  }
  function* confirmed({ number, view, position, made, rivals }, players, look, names) {
    const larger = { ...REFINED, nodes: look.nodes, pool: look.pool, prospects: look.prospects };
    larger.choices = SECOND_CHOICES[look === QUICK ? "quick" : "refined"];
    const study = yield* studyOf(position, players, larger, { only: [made, ...rivals], seed: number });
    yield* study.run(void 0, ({ best }) => Math.max(REFINED.precision, study.lead(best, made).value / 3));
    const { value, margin } = study.lead(study.best, made);
    if (value <= BEYOND_NOISE * margin) return null;
    const [{ reason, facts }, played] = [yield* study.why(made, names), study.entry(made)];
    return { number, view, played, best: study.entry(study.best), loss: played.loss, reason, facts };
  }
  function choicesIn(moments) {
    let [choices, namedAt] = [[], -1];
    for (const { number, rules, decision, options, actions, viewOf: viewOf2, reading = {} } of moments) {
      const [[action], isOpen] = [actions, options > 1];
      if (number === namedAt) continue;
      if (decision === "set") {
        const set = isOpen ? choices.pop() : null;
        if (set && actions.length) choices.push({ ...set, played: [...set.played, action], isOpen });
        continue;
      }
      const suitAt = 1 + (actions[1] === CALL);
      const names = rules.wild[action] && actions[suitAt] >= NAME_SUIT && actions[suitAt] < DRAW;
      if (names) namedAt = number + suitAt;
      if (!actions.length || !names && !isOpen && !startsASet(rules, action)) continue;
      choices.push({
        number,
        view: viewOf2(),
        reading,
        played: names ? [action, actions[suitAt]] : [action],
        isOpen: names || isOpen
      });
      if (choices.length > MOST_CHOICES) choices.shift();
    }
    return choices.filter(({ isOpen }) => isOpen);
  }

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
      options: copied(Object.fromEntries(Object.keys(OPTIONS).map((name) => [name, rules[name]]))),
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

  // web/bot/layouts.mjs
  var houseOptionsOf = (rules) => rules.house_rules.map((name) => name === "again" ? "effects" : name);
  function requireShown(version, rules) {
    const { name, shows_house_rules } = LAYOUTS[version];
    if (shows_house_rules || !rules.house_rules.length) return;
    const problem = `the observation ${name} cannot show ${rules.house_rules.join(", ")}`;
    refuse(`rules.${houseOptionsOf(rules)[0]}`, `${problem}; export a policy that is trained on v1`);
  }
  function present(version, row) {
    const { arrays: arrays2 } = LAYOUTS[version];
    if (!arrays2) return row;
    const numbersOf = (part) => Float32Array.from(placesOf(part), (place) => row[place]);
    return Object.fromEntries(Object.entries(arrays2).map(([name, part]) => [name, numbersOf(part)]));
  }
  function rowOf(version, presented) {
    const { arrays: arrays2, size } = LAYOUTS[version];
    if (!arrays2) return presented?.length === size ? new Uint8Array(presented) : null;
    const row = new Float32Array(size);
    for (const [name, part] of Object.entries(arrays2)) {
      const places = placesOf(part);
      if (presented?.[name]?.length !== places.length) return null;
      places.forEach((place, at) => row[place] = presented[name][at]);
    }
    return row;
  }
  var placesOf = ({ start, rows, channels }) => Array.from({ length: rows * channels }, (_, at) => start + at % channels * rows + Math.floor(at / channels));

  // web/bot/observe_v0.mjs
  var HISTORY_COLUMNS = {
    could_suit: [COULD_SUIT, 4],
    could_rank: [COULD_RANK, 13],
    could_wild: [COULD_WILD, 1],
    could_recycled: [COULD_RECYCLED, 1],
    likely_suit: [LIKELY_SUIT, 4],
    wanted: [WANTED, 4],
    left: [LEFT, 4],
    surprises: [SURPRISES, 1]
  };
  var PLAIN_OPTIONS = [
    "players",
    "wild_points",
    "wild_on_wild",
    "max_draws",
    "voluntary_draw",
    "reshuffle",
    "finish_on_special"
  ];
  var unpack = (observation) => Object.fromEntries(Object.entries(LAYOUT).map(([name, [start, stop]]) => [name, observation.subarray(start, stop)]));
  var bytes = new Uint8ClampedArray(OBSERVATION_SIZE);
  var seen = { ...unpack(bytes) };
  var HISTORY_PARTS = Object.entries(HISTORY_COLUMNS).map(([name, [column, width]]) => ({
    part: seen[name],
    column,
    width
  }));
  function rowOfV0(position) {
    bytes.set(templateOf(position.table.rules));
    writePlay(position);
    writeSeats(position);
    return new Uint8Array(bytes);
  }
  var templateOf = oncePerRules((rules) => {
    bytes.fill(0);
    writeRules(rules);
    return bytes.slice();
  });
  function writePlay({ table, hand, drawn }) {
    for (const card of hand) seen.hand[card] += 1;
    for (let card = 0; card <= JOKER; card++) seen.discards[card] += table.pile[card];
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
  function writeSeats({ table, seat: observer, scores }) {
    const { players, target } = table.rules;
    for (let place = 0, seat = observer; place < players; place++, seat = table.seatAfter(seat)) {
      if (seat === table.player) seen.to_act[0] = place;
      if (seat === table.turn) seen.turn[0] = place;
      seen.hand_sizes[place] = table.sizes[seat];
      if (target) {
        seen.scores[place] = Math.floor(255 * scores[seat] / target);
        seen.points_to_go[place] = target - scores[seat];
      }
      for (const { part, column, width } of place ? HISTORY_PARTS : []) {
        for (let at = 0; at < width; at++) part[(place - 1) * width + at] = table.history[seat][column + at];
      }
    }
  }
  function writeRules(rules) {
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
  var { max, min } = Math;
  var { arrays, size: ROW_SIZE } = LAYOUTS[1];
  var numbers = new Float64Array(ROW_SIZE);
  var startsOf = (part) => Object.fromEntries(CHANNELS[part].map(([name], number) => [name, arrays[part].start + number * arrays[part].rows]));
  var [CARD, SUIT, SEAT, TABLE] = ["cards", "suits", "seats", "table"].map(startsOf);
  var channelOfCards = (name) => numbers.subarray(CARD[name], CARD[name] + CARD_KINDS);
  var [own, unseen, outOfStock, nextHolds] = ["held", "unseen", "out_of_stock", "next_holds"].map(channelOfCards);
  var BY_PLACE = Object.keys(arrays).flatMap((part) => CHANNELS[part].flatMap((c) => Array(arrays[part].rows).fill(c)));
  var UNITS = Float64Array.from(BY_PLACE, ([, unit]) => unit);
  var SATURATES = Uint8Array.from(BY_PLACE, ([, , most]) => most === null);
  var NEIGHBOURS = ["next", "second", "previous"].map(
    (who) => ["holds", "could", "likely", "wanted", "left"].map((name) => SUIT[`${who}_${name}`])
  );
  function rowOfV1(position) {
    const rules = byRules(position.table.rules);
    numbers.set(rules.template);
    writeKnown(position, rules);
    writeSeats2(position, rules);
    writeFollowers(rules);
    writeTurn(position);
    const row = new Float32Array(ROW_SIZE);
    for (let place = 0; place < ROW_SIZE; place++) {
      const n = numbers[place];
      if (n !== 0) row[place] = SATURATES[place] ? 2 * n / (n + UNITS[place]) : n / UNITS[place];
    }
    return row;
  }
  var byRules = oncePerRules((rules) => {
    const [template, deck] = [new Float64Array(ROW_SIZE), CARDS.filter((card) => rules.copies[card])];
    for (const card of deck) {
      const [{ draw, cancels, stacks, reverse }, skipped] = [rules.effect[card], seatsSkipped(rules, card)];
      template[CARD.wild + card] = rules.wild[card];
      template[CARD.points + card] = pointsOf(rules, card);
      template[CARD.draw + card] = draw;
      template[CARD.answers + card] = cancels || stacks / 2;
      template[CARD.skips + card] = skipped === rules.players - 1 ? 1 : skipped / 2;
      template[CARD.reverses + card] = reverse && rules.players > 2;
    }
    for (const suit of rules.suits) template[SUIT.in_deck + SUITS.indexOf(suit)] = 1;
    for (const place of range(rules.players)) {
      template[SEAT.present + place] = 1;
      template[SEAT.own_side + place] = arePartners(rules, 0, place);
    }
    const chosen = ["last_card", "scoring", "starter", "drawn_card", "stacking"];
    const options = {
      ...rules,
      ...Object.fromEntries(chosen.map((option) => [`${option}_${rules[option]}`, 1])),
      players: rules.players - 2,
      two_players: rules.players === 2,
      has_target: rules.target > 0,
      deck_size: rules.cards.length,
      max_draws: rules.max_draws && 1 / rules.max_draws,
      target: rules.target && 100 / rules.target,
      max_moves: 100 / rules.max_moves
    };
    for (const name in TABLE) template[TABLE[name]] = options[name] ?? 0;
    return { template, deck, plain: deck.filter((card) => !rules.wild[card]) };
  });
  function writeKnown({ table: { rules, pile, recycled, stockSize }, hand }, { deck }) {
    for (const card of hand) own[card] += 1;
    const reshuffled = recycled.some(Boolean);
    numbers[TABLE.reshuffled] = Number(reshuffled);
    for (const card of deck) {
      const [held, hidden] = [own[card], max(rules.copies[card] - own[card] - pile[card], 0)];
      unseen[card] = hidden;
      outOfStock[card] = !stockSize ? hidden : reshuffled ? max(hidden - recycled[card], 0) : 0;
      const [points, wild, answers2] = [
        numbers[CARD.points + card],
        numbers[CARD.wild + card],
        numbers[CARD.answers + card]
      ];
      numbers[TABLE.own_points] += held * points;
      numbers[TABLE.unseen_points] += hidden * points;
      numbers[TABLE.own_wilds] += held * wild;
      numbers[TABLE.unseen_wilds] += hidden * wild;
      numbers[TABLE.own_answers] += answers2 && held;
      numbers[TABLE.unseen_answers] += answers2 && hidden;
    }
  }
  var share = (part, whole) => min(part / max(whole, 1), 1);
  var [laterHolds, oldWeights, freshWeights] = range(3).map(() => new Float64Array(CARD_KINDS));
  function writeSeats2({ table, seat: observer, scores }, { deck, plain: plain2 }) {
    const { rules, sizes } = table;
    numbers[TABLE.fewest_cards] = Infinity;
    for (let place = 0, seat = observer; place < rules.players; place++, seat = table.seatAfter(seat)) {
      const [history, size] = [table.history[seat], sizes[seat]];
      numbers[SEAT.cards + place] = numbers[TABLE.previous_cards] = size;
      numbers[SEAT.one_card + place] = Number(size === 1);
      if (rules.target) {
        numbers[SEAT.score + place] = share(scores[seat], rules.target);
        numbers[SEAT.points_to_go + place] = max(rules.target - scores[seat], 0);
      }
      if (!place) continue;
      numbers[SEAT.could_wild + place] = share(history[COULD_WILD], size);
      numbers[SEAT.fresh + place] = share(history[COULD_RECYCLED], size);
      numbers[SEAT.surprises + place] = history[SURPRISES];
      if (!arePartners(rules, observer, seat)) {
        numbers[TABLE.fewest_cards] = min(numbers[TABLE.fewest_cards], size);
        numbers[TABLE.surprises] += history[SURPRISES];
      }
      const expected2 = expectHand(table, deck, seat, place === 1 ? nextHolds : laterHolds);
      [1, 2, rules.players - 1].forEach((itsPlace, neighbour) => {
        if (place !== itsPlace) return;
        const [holds2, could, likely, wanted, left] = NEIGHBOURS[neighbour];
        for (const card of plain2) numbers[holds2 + suitOf(card)] += expected2[card];
        for (let suit = 0; suit < 4; suit++) {
          numbers[could + suit] = share(history[COULD_SUIT + suit], size);
          numbers[likely + suit] = share(history[LIKELY_SUIT + suit], size);
          numbers[wanted + suit] = history[WANTED + suit];
          numbers[left + suit] = history[LEFT + suit];
        }
      });
    }
  }
  function expectHand({ rules, history, sizes, stockSize, faceDown }, deck, seat, expected2) {
    const [row, size] = [history[seat], sizes[seat]];
    const taken = stockSize ? min(row[COULD_RECYCLED], size) : 0;
    let outside = 0, oldTotal = 0, freshTotal = 0;
    for (const card of deck) {
      const could = rules.wild[card] ? row[COULD_WILD] : min(row[COULD_SUIT + suitOf(card)], row[COULD_RANK + rankOf(card)]);
      outside += outOfStock[card];
      oldTotal += oldWeights[card] = outOfStock[card] * clip(could - taken, DOUBT, 1);
      freshTotal += freshWeights[card] = (unseen[card] - outOfStock[card]) * max(min(could, taken), DOUBT);
    }
    const hasOneHolder = rules.players === 2 && !faceDown;
    const eachOld = (size - taken) / max(oldTotal, DOUBT);
    const eachFresh = (hasOneHolder ? max(size - outside, 0) : taken) / max(freshTotal, DOUBT);
    for (const card of deck) {
      const old = hasOneHolder ? outOfStock[card] : min(oldWeights[card] * eachOld, outOfStock[card]);
      expected2[card] = old + min(freshWeights[card] * eachFresh, unseen[card] - outOfStock[card]);
    }
    return expected2;
  }
  var [ownRanks, unseenRanks, nextRanks] = range(3).map(() => new Float64Array(13));
  function writeFollowers({ plain: plain2 }) {
    for (const totals of [ownRanks, unseenRanks, nextRanks]) totals.fill(0);
    for (const card of plain2) {
      const [suit, rank] = [suitOf(card), rankOf(card)];
      ownRanks[rank] += own[card];
      unseenRanks[rank] += unseen[card];
      nextRanks[rank] += nextHolds[card];
      numbers[SUIT.held + suit] += own[card];
      numbers[SUIT.unseen + suit] += unseen[card];
      numbers[SUIT.out_of_stock + suit] += outOfStock[card];
      numbers[SUIT.own_skips + suit] += numbers[CARD.skips + card] && own[card];
      numbers[SUIT.own_draws + suit] += numbers[CARD.draw + card] && own[card];
      numbers[SUIT.unseen_draws + suit] += numbers[CARD.draw + card] && unseen[card];
    }
    for (const card of plain2) {
      const [suit, rank, held] = [suitOf(card), rankOf(card), own[card]];
      const [ownBridges, unseenBridges] = [ownRanks[rank] - held, unseenRanks[rank] - unseen[card]];
      numbers[CARD.own_followers + card] = numbers[SUIT.held + suit] + ownBridges - min(held, 1);
      numbers[CARD.unseen_followers + card] = numbers[SUIT.unseen + suit] + unseenBridges;
      numbers[SUIT.own_bridges + suit] += ownBridges && held;
      numbers[SUIT.unseen_bridged + suit] += ownBridges && unseen[card];
      numbers[SUIT.unseen_bridges + suit] += held * unseenBridges;
      numbers[SUIT.next_bridges + suit] += held * max(nextRanks[rank] - nextHolds[card], 0);
    }
    for (let suit = 0; suit < 4; suit++) {
      numbers[SUIT.any_held + suit] = min(numbers[SUIT.held + suit], 1);
      numbers[SUIT.next_lacks + suit] = max(1 - numbers[SUIT.next_holds + suit], 0);
    }
  }
  function writeTurn({ table, seat: observer, legal }) {
    const { rules, decision } = table;
    if (decision !== "over") {
      const { direction, skips, penalty } = decision === "turn" ? table : effectOfTurn(table);
      const placeOf = (seat) => ((seat - observer) * table.direction + 2 * rules.players) % rules.players;
      numbers[TABLE[decision]] = numbers[SEAT.decides + placeOf(table.player)] = 1;
      numbers[SEAT.has_turn + placeOf(table.turn)] = 1;
      numbers[SEAT.plays_next + placeOf(table.turn + ((skips ?? 0) + 1) * direction)] = 1;
      numbers[TABLE.penalty] = penalty;
      numbers[TABLE.reversing] = Number(direction !== table.direction && rules.players > 2);
      numbers[TABLE.set_size] = table.setCards.length;
    }
    for (const action of legal) if (action <= JOKER) numbers[CARD.playable + action] = numbers[TABLE.can_play] = 1;
    numbers[CARD.top + table.top] = 1;
    numbers[SUIT.in_play + table.suit] = Number(!suitIsOpen(table));
    numbers[TABLE.wild_on_top] = Number(rules.wild[table.top]);
    numbers[TABLE.draws] = table.draws;
    numbers[TABLE.passes] = table.passes;
    numbers[TABLE.age] = table.moves;
    numbers[TABLE.stock] = table.stockSize;
    numbers[TABLE.stock_empty] = Number(table.stockSize === 0);
    numbers[TABLE.discards] = table.pileSize + table.faceDown;
    numbers[TABLE.face_down] = table.faceDown;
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
    /** A careless move, which is drawn by lot, or else nothing if this one is to be thought about. */
    carelessAction({ observation, mask }, random) {
      if (!this.careless || random() >= this.careless) return void 0;
      const tickets = [...mask.keys()].flatMap((each) => Array(this.#ticketsOf(observation, mask, each)).fill(each));
      return tickets[Math.floor(random() * tickets.length)];
    }
    /** A function whose values are in proportion to each action's probability. At the top level, if it were to sample. */
    weights({ scores, best, observation, mask }) {
      const { careless } = this;
      if (!careless) return (each) => mask[each] * Math.exp(scores[each] - scores[best]);
      const tickets = sum([...mask.keys()].map((each) => this.#ticketsOf(observation, mask, each)));
      return (each) => careless * this.#ticketsOf(observation, mask, each) / tickets + (1 - careless) * (each === best);
    }
    #ticketsOf(observation, mask, action) {
      return mask[action] && (isWild(observation, action, this.places) ? LURE_OF_A_WILD : 1);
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

  // web/bot/multiply.wat
  var multiply_default = "AGFzbQEAAAABCgFgBn9/f39/fwACEQEFbGF5ZXIGbWVtb3J5AgABAwIBAAcMAQhtdWx0aXBseQAACqkDAaYDAgV/CXsDQCAAIAlqKAIAIQcgACAGaiAHNgIAIAIgBmogAzYCACAGIAdBAEdBAnRqIQYgAyAEaiEDIAlBBGoiCSABSQ0ACwNAIAMgCGohCiAK/QAEACEMIAr9AAQQIQ0gCv0ABCAhDiAK/QAEMCEPIAr9AARAIRAgCv0ABFAhESAK/QAEYCESIAr9AARwIRMgBiEJIAkEQANAIAlBBGshCSAAIAlq/QkCACELIAIgCWooAgAgCGohCiAMIAsgCv0ABAD95gH95AEhDCANIAsgCv0ABBD95gH95AEhDSAOIAsgCv0ABCD95gH95AEhDiAPIAsgCv0ABDD95gH95AEhDyAQIAsgCv0ABED95gH95AEhECARIAsgCv0ABFD95gH95AEhESASIAsgCv0ABGD95gH95AEhEiATIAsgCv0ABHD95gH95AEhEyAJDQALCyAFIAhqIQogCiAM/QsEACAKIA39CwQQIAogDv0LBCAgCiAP/QsEMCAKIBD9CwRAIAogEf0LBFAgCiAS/QsEYCAKIBP9CwRwIAhBgAFqIQggCCAESQ0ACws=";

  // web/bot/layer.mjs
  var FLOAT = 4;
  var COLUMNS_TOGETHER = 32;
  var SLOTS = 4;
  var PAGE = 65536;
  var padded = (count) => Math.ceil(count / COLUMNS_TOGETHER) * COLUMNS_TOGETHER;
  function layersOf2(tensors) {
    const sizes = Object.values(tensors).map(([weight, bias]) => Layer.floatsFor(weight, bias));
    const memory = memoryOf(FLOAT * sum(sizes));
    const startOf = (place) => FLOAT * sum(sizes.slice(0, place));
    return Object.fromEntries(
      Object.entries(tensors).map(([name, both], at) => [name, new Layer(...both, memory, startOf(at))])
    );
  }
  function memoryOf(bytes2) {
    try {
      const module = new WebAssembly.Module(Uint8Array.from(atob(multiply_default), (letter) => letter.charCodeAt(0)));
      const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes2 / PAGE) });
      return { buffer: memory.buffer, ...new WebAssembly.Instance(module, { layer: { memory } }).exports };
    } catch {
      const buffer = new ArrayBuffer(bytes2);
      return { buffer, multiply: plainMultiply(new Float32Array(buffer)) };
    }
  }
  var plainMultiply = (floats) => (factors, size, _rows, weights, width, outputs) => {
    const [first, stop, columns, target] = [factors >> 2, factors + size >> 2, width >> 2, outputs >> 2];
    const bias = (weights >> 2) + (stop - first) * columns;
    floats.copyWithin(target, bias, bias + columns);
    for (let at = first, row = weights >> 2; at < stop; at++, row += columns) {
      const factor = floats[at];
      if (factor !== 0)
        for (let column = 0; column < columns; column++) floats[target + column] += factor * floats[row + column];
    }
  };
  var Layer = class {
    static floatsFor(weight, bias) {
      const inputs = weight.length / bias.length;
      return (inputs + 1 + SLOTS) * padded(bias.length) + 2 * padded(inputs);
    }
    constructor(weight, bias, { buffer, multiply }, start) {
      const [inputs, width] = [weight.length / bias.length, padded(bias.length)];
      const take = (length) => new Float32Array(buffer, (start += FLOAT * padded(length)) - FLOAT * padded(length), length);
      const [byInput, factors, rows] = [(inputs + 1) * width, inputs, inputs].map(take);
      weight.forEach((number, at) => byInput[at % inputs * width + Math.floor(at / inputs)] = number);
      byInput.set(bias, inputs * width);
      this.multiply = multiply.bind(
        null,
        factors.byteOffset,
        FLOAT * inputs,
        rows.byteOffset,
        byInput.byteOffset,
        FLOAT * width
      );
      [this.factors, this.slots] = [factors, Array(SLOTS).fill(bias.length).map(take)];
      this.addresses = this.slots.map((slot) => slot.byteOffset);
    }
    /** The inputs come in parts, end to end. */
    apply(parts) {
      return Array.from(this.into(0, parts));
    }
    /** The same without a new array. The outputs stay in one of the layer's four slots, until that is used again. */
    into(slot, parts) {
      let filled = 0;
      for (const part of parts) {
        this.factors.set(part, filled);
        filled += part.length;
      }
      this.multiply(this.addresses[slot]);
      return this.slots[slot];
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
  function readPolicy(bytes2, address) {
    const { header, tensors, weights } = split(bytes2, address);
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
    const layers = names.map((name) => [name, [read(`${name}.weight`), read(`${name}.bias`)]]);
    return { ...header, layers: layersOf2(Object.fromEntries(layers)) };
  }
  var ascii = (bytes2) => Array.from(bytes2, (byte) => String.fromCharCode(byte)).join("");
  function split(bytes2, address) {
    try {
      const end = HEADER_START + new DataView(bytes2.buffer, bytes2.byteOffset, bytes2.length).getUint32(0, true);
      const { __metadata__, ...tensors } = JSON.parse(ascii(bytes2.subarray(HEADER_START, end)));
      return { header: JSON.parse(__metadata__[HEADER_KEY]), tensors, weights: bytes2.subarray(end) };
    } catch (cause) {
      throw new Error(whyUnreadable(bytes2, address), { cause });
    }
  }
  function whyUnreadable(bytes2, address) {
    if (!address) return "policy.bin is truncated, or is not a Crazy Eights policy";
    const start = ascii(bytes2.subarray(0, 200));
    if (start.startsWith('{"', HEADER_START) || start.includes("__metadata__")) return `${address} is truncated`;
    const found = /^\s*</.test(start) ? "a web page" : `${bytes2.length} bytes of something else`;
    return `what was fetched from ${address} is not a Crazy Eights policy, but ${found}; check the address of policy.bin`;
  }
  var CRC_TABLE = Int32Array.from({ length: 256 }, (_, remainder) => {
    for (let bit = 0; bit < 8; bit++) remainder = remainder >>> 1 ^ (remainder & 1 ? 3988292384 : 0);
    return remainder;
  });
  function checksumOf(parts) {
    let total = -1;
    for (const bytes2 of parts) {
      for (let place = 0; place < bytes2.length; place++) total = CRC_TABLE[(total ^ bytes2[place]) & 255] ^ total >>> 8;
    }
    return `crc32:${(~total >>> 0).toString(16).padStart(8, "0")}`;
  }

  // web/bot/judge.mjs
  var OPTION_NAMES = Object.keys(OPTIONS).filter((name) => name !== "max_moves");
  var Judge = class _Judge {
    samples = false;
    #sampling;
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
    /** What it is shown, each action's score, the `best` action, and the `chance` of winning by its value head. */
    weigh(position, { observation, mask } = this.#shown(position)) {
      const [{ scores, value }, { sides }] = [forward(this.policy, observation, mask), position.table.rules];
      const chance = (value * (sides - 1) + 1) / sides;
      return { observation, mask, scores, best: bestOf(position.legal, (each) => scores[each]), chance };
    }
    /** A move, with the probability of each legal one. The `action` may have been found by a search. */
    choose(position, random, found) {
      const weighed = this.weigh(position);
      const action = found ?? this.style.carelessAction(weighed, random) ?? weighed.best;
      const isCertain = found !== void 0 || this.policy.algo === "dqn" && !this.style.careless;
      const legal = [...position.spellings.keys()];
      const weights = legal.map(isCertain ? (each) => Number(each === action) : this.style.weights(weighed));
      const total = sum(weights);
      const wins = !position.table.rules.target && position.hand.length === 1 && action <= JOKER;
      return {
        action,
        move: position.spellings.get(action),
        probabilities: Object.fromEntries(legal.map((each, place) => [ACTION_NAMES[each], weights[place] / total])),
        winChance: this.knowsChances ? wins ? 1 : clip(weighed.chance, 0, 1) : null
      };
    }
    /** In a playout, where its chance comes from a `stream`. */
    act(position, stream2) {
      const shown = this.#shown(position);
      const careless = this.style.carelessAction(shown, () => stream2.random());
      if (careless !== void 0) return careless;
      const weighed = this.weigh(position, shown);
      return this.samples ? position.legal[pick(position.legal.map(this.style.weights(weighed)), stream2)] : weighed.best;
    }
    /** A function that gives each action's probability. */
    chancesAt(position) {
      const weightOf = this.style.weights(this.weigh(position));
      return (action) => weightOf(action) / sum(position.legal.map(weightOf));
    }
    /** The same policy, as it draws its moves by their probabilities. */
    get sampling() {
      return this.#sampling ??= Object.assign(new _Judge(this.policy, { brisk: this.style.brisk }), { samples: true });
    }
    #shown(position) {
      return this.style.apply(observed(position), position.table.moves);
    }
  };
  function observed(position, version = OBSERVATION_VERSION) {
    if (position.statedRules) requireShown(version, position.statedRules);
    return encode(position, version);
  }
  function untrainedOptionsOf({ policy, style: { brisk } }) {
    const ways = brisk === "auto" ? [true, false] : [brisk];
    const fingerprints = policy.rules.flatMap((source) => ways.map((way) => fingerprint(readRules(source), way)));
    const known = new Map(fingerprints.map((each) => [each.join(), each]));
    return (rules) => {
      const unmixed = [
        .../* @__PURE__ */ new Set([...beyondMixtures(rules), ...policy.observation_version ? [] : houseOptionsOf(rules)])
      ];
      if (policy.mixtures && !unmixed.length) return [];
      const wanted = fingerprint(rules, brisk === true);
      if (known.has(wanted.join())) return [];
      if (policy.mixtures) return unmixed;
      return [...known.values()].map((trained) => OPTION_NAMES.filter((_, place) => trained[place] !== wanted[place])).reduce((closest, names) => names.length < closest.length ? names : closest, OPTION_NAMES);
    };
  }
  function beyondMixtures(rules) {
    const isBeyond = {
      ranks: rules.ranks,
      suits: rules.suits.length < SUITS.length,
      hand_size: rules.hand_size > WITHIN_REACH.hand_size,
      wild_points: rules.wild_points > WITHIN_REACH.points,
      effects: rules.cards.some((card) => rules.effect[card].draw > WITHIN_REACH.draw),
      points: rules.cards.some((card) => ownPoints(rules, card) > WITHIN_REACH.points)
    };
    return Object.keys(isBeyond).filter((name) => isBeyond[name]);
  }
  function fingerprint(given, brisk) {
    const rules = { ...given, voluntary_draw: given.voluntary_draw && !brisk };
    const brief = (effect) => effect === NO_EFFECT ? "" : [effect.draw, ...EFFECT_FLAGS.filter((flag) => effect[flag])];
    const points = rules.cards.filter((card) => ownPoints(rules, card));
    const tables = { effects: rules.effect.map(brief), points: points.map((card) => [card, pointsOf(rules, card)]) };
    return OPTION_NAMES.map((name) => tables[name]?.join(";") ?? `${rules[name]}`);
  }

  // web/bot/pacing.mjs
  var SLICE_MS = 25;
  function atOnce(work) {
    for (; ; ) {
      const { done, value } = work.next();
      if (done) return value;
    }
  }
  async function inSlices(work, { signal, onUpdate }) {
    for (; ; ) {
      await new Promise((resolve) => setTimeout(resolve));
      for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
        signal?.throwIfAborted();
        const { done, value } = work.next();
        if (done) return value;
        if (value) onUpdate?.(value);
      }
    }
  }

  // web/bot/search/level_chance.mjs
  var DETERMINIZATIONS = 128;
  var NODES = 2 * MASTER.nodes;
  function levelsChance(position, action, own2, rival) {
    const { sizes, rules } = position.table;
    const judges = sizes.map((_, seat) => (seat - position.seat) % rules.sides ? rival : own2);
    const move = completedByPolicy(own2, position, action);
    return meanChance(position, judges, (rollouts, sample) => rollouts.toTheEnd(position, sample, [move]));
  }
  function* solvedChance(position, action, judge) {
    const line = isEndgame(position) && (yield* withinBudget(new Solver(position, NODES).line([action])));
    if (!line) return null;
    return yield* meanChance(
      position,
      [judge, judge],
      (rollouts, sample) => rollouts.afterHands(position, sample, [line.end])
    );
  }
  function* meanChance(position, judges, evaluate) {
    const sample = yield* (yield* beliefOf(position, judges, 0, true)).sample(DETERMINIZATIONS);
    const { chances } = yield* evaluate(new Rollouts(position, judges, POOL_BATCH_IF_SLOW), sample);
    return clip(mean(chances.flat()), 0, 1);
  }

  // web/bot/search/master.mjs
  var PLAYOUTS = 500;
  function* mastersAction(judge, position) {
    const { mask, scores, best } = judge.weigh(position);
    let actions = position.legal.filter((action) => mask[action]);
    if (actions.length < 2 || actions.at(-1) >= CALL) return actions.at(-1) ?? best;
    if (isEndgame(position)) actions = (yield* withinBudget(bestInTheEndgame(position, actions))) ?? actions;
    if (actions.length === 1) return actions[0];
    actions = actions.sort((a, b) => scores[b] - scores[a]).slice(0, MASTER.most_moves);
    const handicaps = actions.map((action) => MASTER.handicap * Math.min(scores[best] - scores[action], Math.log(1e4)));
    const judges = position.table.sizes.map(() => judge);
    const [rollouts, belief] = [
      new Rollouts(position, judges, POOL_BATCH_IF_SLOW),
      yield* beliefOf(position, judges, 0, true)
    ];
    const evaluator = (rollouts.hasValues ? rollouts.toValues : rollouts.toTheEnd).bind(rollouts);
    const moves = actions.map((action) => [action]);
    const search = new Search(belief, evaluator, moves, { clearlyBehind: MASTER.clearly_behind, handicaps });
    return (yield* search.runCounted(PLAYOUTS))[0];
  }
  function* bestInTheEndgame(position, actions) {
    const solver = new Solver(position, MASTER.nodes);
    const [value, kept2] = [yield* solver.value(solver.root), []];
    const winning = value > 0 ? yield* solver.bestAction(solver.root) : null;
    if (actions.includes(winning)) return [winning];
    for (const action of actions) if (yield* solver.keeps(solver.root, action, value)) kept2.push(action);
    return kept2.length ? kept2 : null;
  }

  // web/bot/bot.mjs
  var LAYOUT_NAMES = LAYOUTS.map(({ name }) => name);
  var warnedWithoutABot = /* @__PURE__ */ new Set();
  async function loadBot(source, options) {
    const given = readSettings(options, "loadBot", ["level", "brisk", "random", "untrained"]);
    const { level = "hard", brisk, untrained = "warn", random = Math.random } = given;
    const { bytes: bytes2, address } = await fetchBytes(source === void 0 ? usualSource() : source);
    const policy = readPolicy(bytes2, address);
    const judges = Object.fromEntries(
      Object.keys(CARELESS).map((each) => [each, new Judge(policy, { brisk, level: each })])
    );
    const judge = judges.hard;
    const judgeAt = (name) => judges[name] ?? judge;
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
    function* choosing(view, settings) {
      const [position, own2] = [positionOf2(view, settings), judgeAt(level)];
      const act = function* (at) {
        return own2.choose(at, random, level === "master" ? yield* mastersAction(judge, at) : void 0);
      };
      const choice = yield* choiceFor(act, position, settings.withSuit);
      if (level === "hard" || !judge.knowsChances) return choice;
      const findChance = level === "master" ? solvedChance : levelsChance;
      let chance;
      return {
        ...choice,
        get winChance() {
          return chance ??= atOnce(findChance(position, choice.action, own2, judge)) ?? choice.winChance;
        }
      };
    }
    function analysing(look, view, { names = [], opponent = level, ...settings }) {
      const position = positionOf2(view, settings);
      const players = position.table.sizes.map((_, seat) => seat === position.seat ? judge : judgeAt(opponent));
      return analysePosition(position, players, look, names, (analysis) => inCallersTerms(analysis, position));
    }
    const reviewing = (look, game, seat, settings) => reviewGame(game, seat, { judgeAt, level, look, ...settings });
    const [ASKED, PACED] = [
      ["names", "opponent"],
      ["signal", "onUpdate"]
    ];
    const REVIEWED = [...ASKED, "hand", "most", "strict"];
    return {
      choose: (view, options2) => atOnce(choosing(view, viewSettings(options2, "choose", "withSuit"))),
      async chooseAsync(view, options2) {
        const settings = viewSettings(options2, "chooseAsync", "withSuit", "signal");
        return inSlices(choosing(view, settings), settings);
      },
      analyse: (view, options2) => atOnce(analysing(QUICK, view, viewSettings(options2, "analyse", ...ASKED))),
      async analyseAsync(view, options2) {
        const settings = viewSettings(options2, "analyseAsync", ...ASKED, ...PACED);
        return inSlices(analysing(REFINED, view, settings), settings);
      },
      review: (game, seat, options2) => atOnce(reviewing(QUICK, game, seat, readSettings(options2, "review", REVIEWED))),
      async reviewAsync(game, seat, options2) {
        const settings = readSettings(options2, "reviewAsync", [...REVIEWED, ...PACED]);
        return inSlices(reviewing(REFINED, game, seat, settings), settings);
      },
      assess: (observation) => judge.assess(observation),
      untrained: (rules) => untrainedOptions(readRules(rules)),
      knowsChances: judge.knowsChances,
      checksum: policy.checksum ?? null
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
  function* choiceFor(act, position, withSuit) {
    const choice = { ...yield* act(position), naming: null, ignored: position.ignored };
    const [pairs, moves] = [position.namings?.get(choice.action), withSuits(position, choice.action)];
    if (!(pairs || withSuit) || !namingIn(moves[0])) return choice;
    const spellings = pairs ?? new Map(moves.map((move2) => [namingIn(move2), choice.move]));
    const { move, action } = yield* act({ ...beforeNaming(position, moves), spellings });
    return { ...choice, move, naming: ACTION_NAMES[action] };
  }
  function inCallersTerms(analysis, position) {
    const withSuit = (entry) => {
      const card = [...position.spellings].find(([, move]) => move === entry.move)?.[0];
      return { ...entry, move: position.namings?.get(card)?.get(ACTION_NAMES.indexOf(entry.naming)) ?? entry.move };
    };
    return { ...withSuit(analysis), moves: analysis.moves.map(withSuit), ignored: position.ignored };
  }
  var anyOf = (words) => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;
  var oneOf = (...choices) => [(value) => choices.includes(value), anyOf(choices.map(quote))];
  var wholeFrom = (least) => [(value) => Number.isInteger(value) && value >= least, `a whole number from ${least}`];
  var KINDS = {
    level: oneOf(...LEVELS),
    opponent: oneOf(...LEVELS),
    signal: [(value) => typeof value.throwIfAborted === "function", "an AbortSignal"],
    onUpdate: [(value) => typeof value === "function", "a function"],
    brisk: oneOf(true, false, "auto"),
    random: [(value) => typeof value === "function", "a function"],
    untrained: oneOf("warn", "throw", "ignore"),
    strict: oneOf(true, false),
    withSuit: oneOf(true, false),
    observation: oneOf(...LAYOUT_NAMES),
    legal: [() => true],
    names: [
      (value) => Array.isArray(value) && value.every((name) => typeof name === "string"),
      "a list with a name for each seat"
    ],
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
      read[name] = typeof given === "string" && ["level", "opponent"].includes(name) ? given.trim().toLowerCase() : given;
      if (!isRight(read[name])) throw new TypeError(`${name} should be ${wanted}, not ${quote(given)}`);
    }
    return read;
  }
  function viewSettings(options, owner, ...otherNames) {
    return readSettings(typeof options === "number" ? {} : options, owner, ["legal", "strict", ...otherNames]);
  }
  return __toCommonJS(bot_exports);
})();

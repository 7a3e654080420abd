var network = (() => {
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

  // agents/networks/cards_v1/forward.mjs
  var forward_exports = {};
  __export(forward_exports, {
    forward: () => forward
  });

  // web/bot/arithmetic.mjs
  var range = (length) => [...Array(length).keys()];
  function addTo(numbers, others) {
    for (let place = 0; place < numbers.length; place++) numbers[place] += others[place];
    return numbers;
  }
  function relu(numbers) {
    for (let place = 0; place < numbers.length; place++) numbers[place] = Math.max(numbers[place], 0);
    return numbers;
  }

  // crazy_eights/export/built/constants.mjs
  var JOKER = 52;
  var NAME_SUIT = 53;
  var DRAW = 57;
  var ILLEGAL = -1e9;
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var LAYOUTS = [{ "name": "v0", "size": 514, "shows_house_rules": false, "arrays": null, "style": { "by_choice": 507, "penalty": 206, "reshuffle": 508, "surprises": [417, 418, 419, 420, 421, 422], "held": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "wild": [490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502], "lateness": [203] } }, { "name": "v1", "size": 960, "shows_house_rules": true, "arrays": { "cards": { "start": 0, "rows": 53, "channels": 14 }, "suits": { "start": 742, "rows": 4, "channels": 21 }, "seats": { "start": 826, "rows": 7, "channels": 12 }, "table": { "start": 910, "rows": 1, "channels": 50 } }, "style": { "by_choice": 944, "penalty": 917, "reshuffle": 945, "surprises": [936], "held": [371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422], "wild": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "lateness": [] } }];
  var CHANNELS = { "cards": [["wild", 1, 1], ["points", 10, null], ["draw", 2, null], ["answers", 1, 1], ["skips", 1, 1], ["reverses", 1, 1], ["top", 1, 1], ["held", 1, 4], ["playable", 1, 1], ["unseen", 1, 4], ["out_of_stock", 1, 4], ["own_followers", 2, 32], ["unseen_followers", 8, 32], ["next_holds", 1, 4]], "suits": [["in_play", 1, 1], ["in_deck", 1, 1], ["held", 2, 26], ["unseen", 8, 26], ["own_bridges", 2, 26], ["unseen_bridges", 8, 156], ["next_holds", 2, 26], ["second_holds", 2, 26], ["previous_holds", 2, 26], ["next_could", 1, 1], ["second_could", 1, 1], ["previous_could", 1, 1], ["next_likely", 1, 1], ["second_likely", 1, 1], ["previous_likely", 1, 1], ["next_wanted", 4, 4], ["second_wanted", 4, 4], ["previous_wanted", 4, 4], ["next_left", 1, null], ["second_left", 1, null], ["previous_left", 1, null]], "seats": [["present", 1, 1], ["own_side", 1, 1], ["decides", 1, 1], ["has_turn", 1, 1], ["plays_next", 1, 1], ["cards", 4, null], ["one_card", 1, 1], ["could_wild", 1, 1], ["fresh", 1, 1], ["surprises", 1, null], ["score", 1, 1], ["points_to_go", 50, null]], "table": [["turn", 1, 1], ["suit", 1, 1], ["call", 1, 1], ["catch", 1, 1], ["set", 1, 1], ["can_play", 1, 1], ["wild_on_top", 1, 1], ["penalty", 4, null], ["reversing", 1, 1], ["set_size", 1, null], ["draws", 1, null], ["passes", 2, null], ["age", 150, null], ["stock", 10, null], ["stock_empty", 1, 1], ["discards", 20, null], ["face_down", 5, null], ["reshuffled", 1, 1], ["own_points", 50, null], ["unseen_points", 50, null], ["own_wilds", 1, null], ["unseen_wilds", 2, null], ["own_answers", 1, null], ["unseen_answers", 2, null], ["previous_cards", 4, null], ["fewest_cards", 4, null], ["surprises", 1, null], ["players", 2, null], ["two_players", 1, 1], ["teams", 1, 1], ["deck_size", 52, null], ["hand_size", 7, null], ["wild_on_wild", 1, 1], ["max_draws", 1, 1], ["voluntary_draw", 1, 1], ["reshuffle", 1, 1], ["finish_on_special", 1, 1], ["last_card_catch", 1, 1], ["last_card_mau", 1, 1], ["scoring_penalty", 1, 1], ["has_target", 1, 1], ["target", 1, null], ["max_moves", 1, null], ["sets", 1, 1], ["starter_acts", 1, 1], ["starter_plain", 1, 1], ["drawn_card_must_play", 1, 1], ["drawn_card_ends_turn", 1, 1], ["stacking_any", 1, 1], ["penalty_ends_turn", 1, 1]] };

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => Math.floor(card / 13);

  // agents/networks/suits_v1/scoring.mjs
  function scoring({ layers, architecture }, mask, features) {
    const linear = (name, ...parts) => layers[name].apply(parts);
    let table = relu(linear("table_in", features.table));
    let message = linear("tell_in", table);
    const suits = range(4).map((suit) => relu(addTo(linear("suit_in", features.suit(suit)), message)));
    for (let round = 0; round < architecture.depth; round++) {
      addTo(table, relu(linear(`gather_${round}`, table, meanOf(suits))));
      message = linear(`tell_${round}`, table);
      for (const suit of suits) addTo(suit, relu(addTo(linear(`suit_${round}`, suit), message)));
    }
    table = relu(linear("table_hidden", table, meanOf(suits)));
    const ofSuits = suits.map((suit) => linear("suit_out", suit));
    const summaries = ofSuits.map((numbers) => numbers.slice(1));
    const scores = new Float32Array(ACTION_NAMES.length);
    for (const card of CARDS.filter((card2) => mask[card2])) {
      const { features: own, sameRank, wild } = features.card(card);
      const home = wild ? table : suits[suitOf(card)];
      const bridges = sameRank.map((copies) => blend(summaries, copies));
      scores[card] = linear("card_out", relu(linear("card_hidden", home, own, ...bridges)))[0];
    }
    for (const suit of range(4)) scores[NAME_SUIT + suit] = ofSuits[suit][0];
    scores.set(linear("table_out", table), DRAW);
    return { scores: scores.map((score, action) => mask[action] ? score : ILLEGAL), table };
  }
  function blend([clubs, diamonds, hearts, spades], [c, d, h, s]) {
    return clubs.map((_, place) => c * clubs[place] + d * diamonds[place] + h * hearts[place] + s * spades[place]);
  }
  var meanOf = (suits) => blend(suits, [0.25, 0.25, 0.25, 0.25]);

  // agents/networks/cards_v1/centres.json
  var centres_default = {
    cards: { points: 0.8, held: 1, playable: 1, own_followers: 1.1, unseen_followers: 0.9 },
    suits: {
      in_play: 0.2,
      in_deck: 1,
      held: 0.75,
      unseen: 0.9,
      own_bridges: 0.2,
      unseen_bridges: 0.3,
      next_holds: 0.6,
      previous_holds: 0.6,
      next_could: 0.8,
      previous_could: 0.8,
      next_likely: 0.8,
      previous_likely: 0.8,
      next_wanted: 0.1,
      previous_wanted: 0.1,
      next_left: 0.2,
      previous_left: 0.2
    },
    seats: {
      present: [1, 1],
      own_side: [1],
      decides: [1],
      has_turn: [1],
      plays_next: [0, 1],
      cards: [1.1, 1],
      could_wild: [0, 0.4],
      fresh: [0, 0.9]
    },
    table: {
      turn: 0.8,
      suit: 0.2,
      can_play: 0.8,
      wild_on_top: 0.25,
      age: 0.4,
      stock: 1.35,
      discards: 0.75,
      reshuffled: 0.2,
      own_points: 0.9,
      unseen_points: 1.6,
      own_wilds: 0.1,
      unseen_wilds: 0.9,
      previous_cards: 1,
      fewest_cards: 1,
      two_players: 1,
      deck_size: 1,
      hand_size: 1,
      wild_on_wild: 1,
      reshuffle: 1,
      finish_on_special: 1,
      penalty_ends_turn: 1
    }
  };

  // agents/networks/cards_v1/forward.mjs
  var { arrays } = LAYOUTS[1];
  var NAMES = Object.fromEntries(Object.entries(CHANNELS).map(([part, all]) => [part, all.map(([name]) => name)]));
  function forward(policy, observation, mask) {
    const shown = (part, name, row) => observation[arrays[part].start + NAMES[part].indexOf(name) * arrays[part].rows + row];
    const centred = (part, name, row) => {
      const centre = centres_default[part][name] ?? 0;
      return shown(part, name, row) - (Array.isArray(centre) ? centre[row] ?? 0 : centre);
    };
    const rowOf = (part, row) => NAMES[part].map((name) => centred(part, name, row));
    const seats = NAMES.seats.flatMap((name) => range(arrays.seats.rows).map((row) => centred("seats", name, row)));
    const { scores, table } = scoring(policy, mask, {
      table: [...seats, ...rowOf("table", 0)],
      suit: (suit) => rowOf("suits", suit),
      card(card) {
        const wild = shown("cards", "wild", card) > 0;
        const ofRank = (holder) => range(4).map((suit) => wild ? 0 : shown("cards", holder, 13 * suit + card % 13));
        return { features: rowOf("cards", card), wild, sameRank: ["held", "next_holds", "unseen"].map(ofRank) };
      }
    });
    return { scores, value: policy.layers.value_out.apply([table])[0] };
  }
  return __toCommonJS(forward_exports);
})();

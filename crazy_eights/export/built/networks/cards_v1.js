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
    for (let place = 0; place < numbers.length; place++) numbers[place] = (numbers[place] + Math.abs(numbers[place])) / 2;
    return numbers;
  }

  // crazy_eights/export/built/constants.mjs
  var JOKER = 52;
  var NAME_SUIT = 53;
  var DRAW = 57;
  var ILLEGAL = -1e9;
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var LAYOUTS = [{ "name": "v0", "size": 514, "shows_house_rules": false, "arrays": null, "style": { "by_choice": 507, "penalty": 206, "reshuffle": 508, "surprises": [417, 418, 419, 420, 421, 422], "held": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "wild": [490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502, 490, 491, 492, 493, 494, 495, 496, 497, 498, 499, 500, 501, 502], "lateness": [203] } }, { "name": "v1", "size": 992, "shows_house_rules": true, "arrays": { "cards": { "start": 0, "rows": 53, "channels": 14 }, "suits": { "start": 742, "rows": 4, "channels": 29 }, "seats": { "start": 858, "rows": 7, "channels": 12 }, "table": { "start": 942, "rows": 1, "channels": 50 } }, "style": { "by_choice": 976, "penalty": 949, "reshuffle": 977, "surprises": [968], "held": [371, 372, 373, 374, 375, 376, 377, 378, 379, 380, 381, 382, 383, 384, 385, 386, 387, 388, 389, 390, 391, 392, 393, 394, 395, 396, 397, 398, 399, 400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 412, 413, 414, 415, 416, 417, 418, 419, 420, 421, 422], "wild": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50, 51], "lateness": [] } }];
  var CHANNELS = { "cards": [["wild", 1, 1], ["points", 10, null], ["draw", 2, null], ["answers", 1, 1], ["skips", 1, 1], ["reverses", 1, 1], ["top", 1, 1], ["held", 1, 4], ["playable", 1, 1], ["unseen", 1, 4], ["out_of_stock", 1, 4], ["own_followers", 2, 32], ["unseen_followers", 8, 32], ["next_holds", 1, 4]], "suits": [["in_play", 1, 1], ["in_deck", 1, 1], ["held", 2, 26], ["any_held", 1, 1], ["unseen", 8, 26], ["out_of_stock", 2, 26], ["own_skips", 1, 26], ["own_draws", 0.5, 26], ["unseen_draws", 1, 26], ["own_bridges", 2, 26], ["unseen_bridges", 8, 156], ["unseen_bridged", 3, 26], ["next_bridges", 1, 156], ["next_lacks", 1, 1], ["next_holds", 2, 26], ["second_holds", 2, 26], ["previous_holds", 2, 26], ["next_could", 1, 1], ["second_could", 1, 1], ["previous_could", 1, 1], ["next_likely", 1, 1], ["second_likely", 1, 1], ["previous_likely", 1, 1], ["next_wanted", 4, 4], ["second_wanted", 4, 4], ["previous_wanted", 4, 4], ["next_left", 1, null], ["second_left", 1, null], ["previous_left", 1, null]], "seats": [["present", 1, 1], ["own_side", 1, 1], ["decides", 1, 1], ["has_turn", 1, 1], ["plays_next", 1, 1], ["cards", 4, null], ["one_card", 1, 1], ["could_wild", 1, 1], ["fresh", 1, 1], ["surprises", 1, null], ["score", 1, 1], ["points_to_go", 50, null]], "table": [["turn", 1, 1], ["suit", 1, 1], ["call", 1, 1], ["catch", 1, 1], ["set", 1, 1], ["can_play", 1, 1], ["wild_on_top", 1, 1], ["penalty", 4, null], ["reversing", 1, 1], ["set_size", 1, null], ["draws", 1, null], ["passes", 2, null], ["age", 150, null], ["stock", 10, null], ["stock_empty", 1, 1], ["discards", 20, null], ["face_down", 5, null], ["reshuffled", 1, 1], ["own_points", 50, null], ["unseen_points", 50, null], ["own_wilds", 1, null], ["unseen_wilds", 2, null], ["own_answers", 1, null], ["unseen_answers", 2, null], ["previous_cards", 4, null], ["fewest_cards", 4, null], ["surprises", 1, null], ["players", 2, null], ["two_players", 1, 1], ["teams", 1, 1], ["deck_size", 52, null], ["hand_size", 7, null], ["wild_on_wild", 1, 1], ["max_draws", 1, 1], ["voluntary_draw", 1, 1], ["reshuffle", 1, 1], ["finish_on_special", 1, 1], ["last_card_catch", 1, 1], ["last_card_mau", 1, 1], ["scoring_penalty", 1, 1], ["has_target", 1, 1], ["target", 1, null], ["max_moves", 1, null], ["sets", 1, 1], ["starter_acts", 1, 1], ["starter_plain", 1, 1], ["drawn_card_must_play", 1, 1], ["drawn_card_ends_turn", 1, 1], ["stacking_any", 1, 1], ["penalty_ends_turn", 1, 1]] };

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => card / 13 | 0;

  // agents/networks/suits_v1/scoring.mjs
  var SUITS = [0, 1, 2, 3];
  var EVENLY = [0.25, 0.25, 0.25, 0.25];
  var spare = [];
  var sparesOf = (length) => spare[length] ??= [0, 1, 2, 3, 4].map(() => new Float32Array(length));
  var ROUNDS = [];
  function scoring({ layers, architecture }, mask, features) {
    const mean = sparesOf(architecture.width)[4];
    let table = relu(layers.table_in.into(0, [features.table]));
    let message = layers.tell_in.into(0, [table]);
    const suits = SUITS.map((suit) => relu(addTo(layers.suit_in.into(suit, [features.suit(suit)]), message)));
    for (let round = 0; round < architecture.depth; round++) {
      const [gather, tell, send, hear] = ROUNDS[round] ??= ["gather", "tell", "send", "suit"].map(
        (name) => `${name}_${round}`
      );
      addTo(table, relu(layers[gather].into(0, [table, blend(suits, EVENLY, 0, mean)])));
      message = layers[tell].into(0, [table]);
      const sent = features.edges && suits.map((suit, slot) => layers[send].into(slot, [suit]));
      for (const place of SUITS) {
        const parts = [suits[place]];
        features.edges?.forEach(
          (shares, kind) => parts.push(blend(sent, shares[place], 0, sparesOf(sent[0].length)[kind]))
        );
        addTo(suits[place], relu(addTo(layers[hear].into(0, parts), message)));
      }
    }
    table = relu(layers.table_hidden.into(0, [table, blend(suits, EVENLY, 0, mean)]));
    const said = suits.map((suit, slot) => layers.suit_out.into(slot, [suit]));
    const bridges = sparesOf(said[0].length - 1);
    const others = layers.table_out.into(0, [table]);
    function scoreOf(card) {
      const { features: own, sameRank, wild } = features.card(card);
      const parts = [wild ? table : suits[suitOf(card)], own];
      sameRank.forEach((copies, holder) => parts.push(blend(said, copies, 1, bridges[holder])));
      return layers.card_out.into(0, [relu(layers.card_hidden.into(0, parts))])[0];
    }
    const scores = new Float32Array(ACTION_NAMES.length).fill(ILLEGAL);
    for (let action = 0; action < scores.length; action++) {
      if (!mask[action]) continue;
      scores[action] = action < NAME_SUIT ? scoreOf(action) : action < DRAW ? said[action - NAME_SUIT][0] : others[action - DRAW];
    }
    const valued = layers.value_hidden ? relu(layers.value_hidden.into(0, [table, features.table])) : table;
    return { scores, value: layers.value_out.into(0, [valued])[0] };
  }
  function blend(suits, shares, first, blended) {
    for (let place = 0, at = first; place < blended.length; place++, at++) {
      blended[place] = shares[0] * suits[0][at] + shares[1] * suits[1][at] + shares[2] * suits[2][at] + shares[3] * suits[3][at];
    }
    return blended;
  }

  // agents/networks/cards_v1/centres.json
  var centres_default = {
    cards: { points: 0.8, held: 1, playable: 1, own_followers: 1.1, unseen_followers: 0.9 },
    suits: {
      in_play: 0.2,
      in_deck: 1,
      held: 0.75,
      any_held: 0.75,
      unseen: 0.9,
      out_of_stock: 0.1,
      own_bridges: 0.2,
      unseen_bridges: 0.3,
      unseen_bridged: 0.4,
      next_bridges: 0.3,
      next_lacks: 0.3,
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

  // agents/networks/cards_v1/inputs.mjs
  var { arrays } = LAYOUTS[1];
  var placeOf = (part, name, row) => arrays[part].start + CHANNELS[part].findIndex(([each]) => each === name) * arrays[part].rows + row;
  function inputOf(part, name, row) {
    const centre = centres_default[part][name] ?? 0;
    return { place: placeOf(part, name, row), centre: Array.isArray(centre) ? centre[row] ?? 0 : centre };
  }
  var inputsFor = (part, rows) => CHANNELS[part].flatMap(([name]) => rows.map((row) => inputOf(part, name, row)));
  var [OF_SUIT, OF_CARD] = ["suits", "cards"].map(
    (part) => range(arrays[part].rows).map((row) => inputsFor(part, [row]))
  );
  var OF_TABLE = [...inputsFor("seats", range(arrays.seats.rows)), ...inputsFor("table", [0])];
  var [WILD, ...HOLDERS] = ["wild", "held", "next_holds", "unseen"].map((name) => placeOf("cards", name, 0));
  function inputsOf(observation) {
    const read = (inputs) => inputs.map(({ place, centre }) => observation[place] - centre);
    return {
      table: read(OF_TABLE),
      suit: (suit) => read(OF_SUIT[suit]),
      card(card) {
        const wild = observation[WILD + card] > 0;
        const ofRank = (holder) => [0, 13, 26, 39].map((first) => wild ? 0 : observation[holder + first + card % 13]);
        return { features: read(OF_CARD[card]), wild, sameRank: HOLDERS.map(ofRank) };
      }
    };
  }

  // agents/networks/cards_v1/forward.mjs
  var forward = (policy, observation, mask) => scoring(policy, mask, inputsOf(observation));
  return __toCommonJS(forward_exports);
})();

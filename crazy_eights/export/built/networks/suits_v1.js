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

  // agents/networks/suits_v1/forward.mjs
  var forward_exports = {};
  __export(forward_exports, {
    forward: () => forward
  });

  // web/bot/arithmetic.mjs
  var clip = (number, least, most) => Math.min(Math.max(number, least), most);
  var range = (length) => [...Array(length).keys()];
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
  function relu(numbers) {
    for (let place = 0; place < numbers.length; place++) numbers[place] = Math.max(numbers[place], 0);
    return numbers;
  }

  // crazy_eights/export/built/constants.mjs
  var JOKER = 52;
  var NAME_SUIT = 53;
  var DRAW = 57;
  var ILLEGAL = -1e9;
  var JOKER_POINTS = 50;
  var DRAW_BITS = 15;
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var LAYOUT = { "hand": [0, 53], "discards": [53, 106], "recycled": [106, 159], "top_suit": [159, 163], "top_rank": [163, 177], "suit": [177, 181], "drawn_suit": [181, 185], "drawn_rank": [185, 199], "decision": [199, 203], "to_act": [203, 204], "turn": [204, 205], "reversed": [205, 206], "penalty": [206, 207], "draws": [207, 208], "passes": [208, 209], "stock_size": [209, 210], "hand_sizes": [210, 217], "scores": [217, 224], "points_to_go": [224, 231], "could_suit": [231, 255], "could_rank": [255, 333], "could_wild": [333, 339], "could_recycled": [339, 345], "likely_suit": [345, 369], "wanted": [369, 393], "left": [393, 417], "surprises": [417, 423], "effects": [423, 476], "copies": [476, 490], "wild_rank": [490, 503], "players": [503, 504], "wild_points": [504, 505], "wild_on_wild": [505, 506], "max_draws": [506, 507], "voluntary_draw": [507, 508], "reshuffle": [508, 509], "finish_on_special": [509, 510], "last_card": [510, 512], "penalty_scoring": [512, 513], "target": [513, 514] };
  var EFFECT_BITS = { "stacks": 16, "cancels": 32, "skip": 64, "reverse": 128 };

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => Math.floor(card / 13);
  var rankOf = (card) => card === JOKER ? 13 : card % 13;

  // web/bot/observe_v0.mjs
  function unpack(observation) {
    const parts = {};
    for (const name in LAYOUT) parts[name] = observation.subarray(...LAYOUT[name]);
    return parts;
  }

  // agents/networks/suits_v1/features.mjs
  var { exp, max, min } = Math;
  var DOUBT = 0.02;
  function readObservation(observation) {
    const seen = unpack(observation);
    const hasEffect = (bits) => CARDS.map((card) => seen.effects[card] & bits ? 1 : 0);
    seen.wild = CARDS.map((card) => card === JOKER ? 1 : seen.wild_rank[rankOf(card)]);
    seen.points = CARDS.map((card) => seen.wild[card] ? seen.wild_points[0] : min(rankOf(card) + 1, 10));
    seen.points[JOKER] = JOKER_POINTS;
    seen.draw = CARDS.map((card) => seen.effects[card] & DRAW_BITS);
    seen.answers = hasEffect(EFFECT_BITS.stacks | EFFECT_BITS.cancels);
    seen.twoPlayers = Number(seen.players[0] === 2);
    seen.skips = hasEffect(seen.twoPlayers ? EFFECT_BITS.skip | EFFECT_BITS.reverse : EFFECT_BITS.skip);
    seen.reverses = hasEffect(seen.twoPlayers ? 0 : EFFECT_BITS.reverse);
    seen.reshuffled = min(sum(seen.recycled), 1);
    const unseen = CARDS.map((card) => seen.copies[rankOf(card)] - seen.hand[card] - seen.discards[card]);
    const inStockAtMost = (card) => !seen.stock_size[0] ? 0 : seen.reshuffled ? seen.recycled[card] : Infinity;
    const held = CARDS.map((card) => max(unseen[card] - inStockAtMost(card), 0));
    seen.own = tally(seen, [...seen.hand]);
    seen.unseen = tally(seen, unseen);
    seen.surelyHeld = tally(seen, held);
    seen.nextHand = tally(seen, expectedInNextHand(seen));
    return seen;
  }
  function tally(seen, every) {
    const plain = CARDS.map((card) => seen.wild[card] ? 0 : every[card]);
    const bySuit = Array(4).fill(0);
    const byRank = Array(13).fill(0);
    for (let card = 0; card < JOKER; card++) {
      bySuit[suitOf(card)] += plain[card];
      byRank[rankOf(card)] += plain[card];
    }
    return { every, plain, bySuit, byRank, total: sum(every), wilds: sum(every) - sum(bySuit) };
  }
  function expectedInNextHand(seen) {
    const [held, unseen] = [seen.surelyHeld.every, seen.unseen.every];
    const could = CARDS.map(
      (card) => seen.wild[card] ? seen.could_wild[0] : min(seen.could_suit[suitOf(card)], seen.could_rank[rankOf(card)])
    );
    const fresh = seen.stock_size[0] ? seen.could_recycled[0] : 0;
    const oldWeight = CARDS.map((card) => held[card] * clip(could[card] - fresh, DOUBT, 1));
    const freshWeight = CARDS.map((card) => (unseen[card] - held[card]) * max(min(could[card], fresh), DOUBT));
    const oldShare = (seen.hand_sizes[1] - fresh) / max(sum(oldWeight), DOUBT);
    const freshShare = fresh / max(sum(freshWeight), DOUBT);
    return CARDS.map((card) => min(oldWeight[card] * oldShare + freshWeight[card] * freshShare, unseen[card]));
  }
  var neighbours = (seen, byOpponent) => [0, 1, seen.players[0] - 2].map(byOpponent);
  var sizeOf = (seen, opponent) => max(seen.hand_sizes[opponent + 1], 1);
  function tableFeatures(seen) {
    const { own, unseen, surelyHeld, nextHand, hand_sizes: sizes, scores, points_to_go: toGo } = seen;
    const [size, stock] = [sizes[0], seen.stock_size[0]];
    const smallest = min(...[...sizes].slice(1).map((cards) => cards || 99));
    const allSizes = [size, ...neighbours(seen, (opponent) => sizes[opponent + 1]), smallest];
    const allToGo = [toGo[0], ...neighbours(seen, (opponent) => toGo[opponent + 1])];
    return [
      own.wilds / 2,
      min(own.wilds, 1),
      own.wilds / max(size, 1),
      dot(own.every, seen.points) / 100,
      (dot(own.every, seen.draw) - dot(own.plain, seen.draw)) / 4,
      own.byRank.filter(Boolean).length / 8,
      unseen.wilds / 2,
      unseen.wilds / max(unseen.total, 1) * 5,
      dot(unseen.every, seen.points) / max(unseen.total, 1) / 10,
      dot(unseen.every, seen.draw) / 8,
      surelyHeld.wilds,
      surelyHeld.total / 10,
      nextHand.wilds,
      exp(-2 * nextHand.wilds),
      dot(nextHand.every, seen.points) / 100,
      dot(nextHand.every, seen.draw) / 2,
      min(seen.surprises[0], 3) / 2,
      dot(seen.wild_rank, seen.top_rank) + seen.top_rank[13],
      min(seen.penalty[0], 20) / 4,
      min(seen.draws[0], 1),
      seen.passes[0] / 2,
      stock / 20,
      2 / (2 + stock),
      min(stock, 1),
      sum(seen.discards) / 20,
      seen.reshuffled,
      seen.twoPlayers,
      seen.players[0] / 4,
      seen.wild_on_wild[0],
      seen.max_draws[0] && 1 / seen.max_draws[0],
      seen.voluntary_draw[0],
      seen.reshuffle[0],
      seen.finish_on_special[0],
      seen.penalty_scoring[0],
      sum(seen.copies.subarray(0, 13)) / 13 - 1,
      sum(seen.skips) / 8,
      min(seen.target[0], 1),
      scores[0] / 255,
      max(...scores.subarray(1)) / 255,
      ...seen.decision,
      ...seen.last_card,
      ...allSizes.map((cards) => cards / 10),
      ...allSizes.map((cards) => cards && 2 / cards),
      ...allSizes.map((cards) => Number(cards === 1)),
      ...allSizes.map((cards) => Number(cards === 2)),
      ...neighbours(seen, (opponent) => seen.could_wild[opponent] / sizeOf(seen, opponent)),
      ...allToGo.map((points) => points / 100),
      ...allToGo.map((points) => points && exp(-points / 30)),
      ...[size - sizes[1], size - smallest].map((lead) => clip(lead, -6, 6) / 3)
    ];
  }
  function suitFeatures(seen, suit) {
    const { own, unseen, nextHand: theirs } = seen;
    const inSuit = (byCard) => byCard.slice(13 * suit, 13 * suit + 13);
    const [ownCards, unseenCards, theirCards] = [own, unseen, theirs].map((holder) => inSuit(holder.plain));
    const bridges = (holder) => inSuit(holder.plain).map((copies, rank) => holder.byRank[rank] - copies);
    const ownBridges = bridges(own).map((copies) => min(copies, 1));
    const length = own.bySuit[suit];
    return [
      seen.suit[suit],
      length / 3,
      min(length, 1),
      min(length, 2) - min(length, 1),
      length / max(seen.hand_sizes[0], 1),
      dot(ownCards, inSuit(seen.points)) / 20,
      dot(ownCards, inSuit(seen.draw)) / 2,
      dot(ownCards, inSuit(seen.skips)),
      dot(ownCards, inSuit(seen.reverses)),
      dot(ownCards, inSuit(seen.answers)),
      dot(ownCards, ownBridges) / 2,
      dot(ownCards, bridges(unseen)) / 6,
      dot(ownCards, bridges(theirs)),
      dot(unseenCards, ownBridges) / 3,
      dot(theirCards, ownBridges),
      dot(unseenCards, inSuit(seen.draw)) / 2,
      dot(unseenCards, inSuit(seen.skips)),
      unseen.bySuit[suit] / 6,
      unseen.bySuit[suit] / max(sum(unseen.bySuit), 1) * 3,
      min(unseen.bySuit[suit], 1),
      seen.surelyHeld.bySuit[suit] / 2,
      theirs.bySuit[suit] / 2,
      exp(-theirs.bySuit[suit]) * 2,
      dot(theirCards, bridges(theirs)),
      sum(inSuit(seen.discards)) / 6,
      dot(ownCards, seen.top_rank),
      ...neighbours(seen, (opponent) => seen.could_suit[4 * opponent + suit] / sizeOf(seen, opponent)),
      ...neighbours(seen, (opponent) => seen.likely_suit[4 * opponent + suit] / sizeOf(seen, opponent)),
      ...neighbours(seen, (opponent) => seen.wanted[4 * opponent + suit] / 3),
      ...neighbours(seen, (opponent) => min(seen.left[4 * opponent + suit], 2) / 2)
    ];
  }
  function cardFeatures(seen, card) {
    const wild = seen.wild[card];
    const plain = 1 - wild;
    const holders = [seen.own, seen.nextHand, seen.unseen];
    const sameRank = holders.map((holder) => range(4).map((suit) => plain && holder.plain[13 * suit + rankOf(card)]));
    const ofRank = sameRank.map(sum);
    const [ownFollows, theirReplies, unseenReplies] = holders.map(
      (holder, place) => plain && holder.bySuit[suitOf(card)] + ofRank[place] - holder.plain[card]
    );
    const features = [
      wild,
      min(seen.points[card], 20) / 10,
      seen.draw[card] / 2,
      seen.skips[card],
      seen.reverses[card],
      seen.answers[card],
      seen.own.plain[card] - plain,
      ofRank[0] - plain,
      ofRank[1] * 2,
      ofRank[2] / 2,
      min(ofRank[2], 1),
      ownFollows / 3,
      min(ownFollows, 2) - plain,
      theirReplies / 2,
      exp(-theirReplies - seen.nextHand.wilds) * 2,
      unseenReplies / 8,
      4 / (2 + unseenReplies + seen.unseen.wilds)
    ];
    return { features, sameRank, wild };
  }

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

  // agents/networks/suits_v1/forward.mjs
  function forward(policy, observation, mask) {
    const seen = readObservation(observation);
    const { scores, table } = scoring(policy, mask, {
      table: tableFeatures(seen),
      suit: (suit) => suitFeatures(seen, suit),
      card: (card) => cardFeatures(seen, card)
    });
    return { scores, value: policy.layers.value_out.apply([table])[0] };
  }
  return __toCommonJS(forward_exports);
})();

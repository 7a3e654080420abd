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

  // agents/networks/suits_v2/forward.mjs
  var forward_exports = {};
  __export(forward_exports, {
    forward: () => forward
  });

  // web/bot/arithmetic.mjs
  var clip = (number, least, most) => Math.min(Math.max(number, least), most);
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
  var RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
  var NAME_SUIT = 53;
  var DRAW = 57;
  var ILLEGAL = -1e9;
  var JOKER_POINTS = 50;
  var DRAW_BITS = 15;
  var COULD_SUIT = 0;
  var COULD_RANK = 4;
  var COULD_WILD = 17;
  var COULD_RECYCLED = 18;
  var LIKELY_SUIT = 19;
  var WANTED = 23;
  var LEFT = 27;
  var SURPRISES = 31;
  var ACTION_NAMES = ["AC", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "9C", "10C", "JC", "QC", "KC", "AD", "2D", "3D", "4D", "5D", "6D", "7D", "8D", "9D", "10D", "JD", "QD", "KD", "AH", "2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "10H", "JH", "QH", "KH", "AS", "2S", "3S", "4S", "5S", "6S", "7S", "8S", "9S", "10S", "JS", "QS", "KS", "JK", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"];
  var LAYOUT = { "hand": [0, 53], "discards": [53, 106], "recycled": [106, 159], "top_suit": [159, 163], "top_rank": [163, 177], "suit": [177, 181], "drawn_suit": [181, 185], "drawn_rank": [185, 199], "decision": [199, 203], "to_act": [203, 204], "turn": [204, 205], "reversed": [205, 206], "penalty": [206, 207], "draws": [207, 208], "passes": [208, 209], "stock_size": [209, 210], "hand_sizes": [210, 217], "scores": [217, 224], "points_to_go": [224, 231], "could_suit": [231, 255], "could_rank": [255, 333], "could_wild": [333, 339], "could_recycled": [339, 345], "likely_suit": [345, 369], "wanted": [369, 393], "left": [393, 417], "surprises": [417, 423], "effects": [423, 476], "copies": [476, 490], "wild_rank": [490, 503], "players": [503, 504], "wild_points": [504, 505], "wild_on_wild": [505, 506], "max_draws": [506, 507], "voluntary_draw": [507, 508], "reshuffle": [508, 509], "finish_on_special": [509, 510], "last_card": [510, 512], "penalty_scoring": [512, 513], "target": [513, 514] };
  var OBSERVATION_SIZE = 514;
  var EFFECT_BITS = { "stacks": 16, "cancels": 32, "skip": 64, "reverse": 128 };
  var OPTIONS = { "players": { "default": 2, "least": 2, "most": 7 }, "deck": { "default": "standard52", "choices": ["standard52", "jokers54", "piquet32", "spanish48", "spanish40"] }, "ranks": { "default": null }, "suits": { "default": null }, "decks": { "default": null, "least": 1, "most": 2 }, "hand_size": { "default": null, "least": 1, "most": 108 }, "wild_rank": { "default": "8" }, "wild_points": { "default": 50, "least": 1, "most": 1e3 }, "wild_on_wild": { "default": true }, "max_draws": { "default": null, "least": 1, "most": 108 }, "voluntary_draw": { "default": true }, "reshuffle": { "default": false }, "effects": { "default": {} }, "finish_on_special": { "default": true }, "last_card": { "default": "none", "choices": ["none", "catch", "mau"] }, "scoring": { "default": "winner_collects", "choices": ["winner_collects", "penalty"] }, "target": { "default": null, "least": 1, "most": 1e6 }, "max_moves": { "default": 5e3, "least": 1, "most": 1e5 }, "sets": { "default": false }, "starter": { "default": "inert", "choices": ["inert", "acts", "plain"] }, "drawn_card": { "default": "may_play", "choices": ["may_play", "must_play", "ends_turn"] }, "stacking": { "default": "rank", "choices": ["rank", "any"] }, "penalty_ends_turn": { "default": true }, "teams": { "default": false }, "points": { "default": {} } };

  // web/bot/cards.mjs
  var CARD_KINDS = JOKER + 1;
  var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
  var suitOf = (card) => card / 13 | 0;
  var rankOf = (card) => card === JOKER ? 13 : card % 13;

  // web/bot/rules.mjs
  var RULES_KEYS = [...Object.keys(OPTIONS), "preset", "presets", "version", "description"];
  var EFFECT_FLAGS = ["stacks", "cancels", "skip", "reverse", "again"];
  function oncePerRules(work) {
    const known = /* @__PURE__ */ new WeakMap();
    return (rules) => known.get(rules) ?? known.set(rules, work(rules)).get(rules);
  }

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
  var templateOf = oncePerRules((rules) => {
    bytes.fill(0);
    writeRules(rules);
    return bytes.slice();
  });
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

  // agents/networks/suits_v1/features.mjs
  var { exp, max, min } = Math;
  var DOUBT = 0.02;
  var byCard = () => new Float64Array(CARD_KINDS);
  function dot(numbers, others, suit = -1) {
    let total2 = 0;
    for (let card = max(13 * suit, 0), stop = suit < 0 ? CARD_KINDS : card + 13; card < stop; card++) {
      total2 += numbers[card] * others[card];
    }
    return total2;
  }
  var Tally = class {
    every = byCard();
    plain = byCard();
    bridges = byCard();
    // the same rank in another suit, which changes the suit in play
    bySuit = new Float64Array(5);
    byRank = new Float64Array(14);
    total = 0.5;
    wilds = 0.5;
    /** Once `every` is filled. */
    addUp() {
      const { every, plain, bridges, bySuit, byRank } = this;
      let [total2, wilds] = [0, 0];
      bySuit.fill(0);
      byRank.fill(0);
      for (let card = 0; card < CARD_KINDS; card++) {
        plain[card] = every[card] * (1 - wild[card]);
        total2 += every[card];
        wilds += every[card] * wild[card];
        bySuit[suitOf(card)] += plain[card];
        byRank[rankOf(card)] += plain[card];
      }
      for (let card = 0; card < CARD_KINDS; card++) bridges[card] = byRank[rankOf(card)] - plain[card];
      this.total = total2;
      this.wilds = wilds;
    }
  };
  var bytes2 = new Uint8Array(OBSERVATION_SIZE);
  var seen2 = { ...unpack(bytes2) };
  var [wild, points, draw, answers, skips, reverses, discards, ones] = Array.from({ length: 8 }, byCard);
  var [own, unseen, surelyHeld, theirs] = Array.from({ length: 4 }, () => new Tally());
  var [hasOwnBridge, oldWeights, freshWeights] = Array.from({ length: 3 }, byCard);
  ones.fill(1);
  var reshuffled = 0;
  function readObservation(observation) {
    bytes2.set(observation);
    const [twoPlayers, hasStock] = [seen2.players[0] === 2, seen2.stock_size[0] > 0];
    reshuffled = seen2.recycled.some(Boolean) ? 1 : 0;
    for (let card = 0; card < CARD_KINDS; card++) {
      const [effects, rank] = [seen2.effects[card], rankOf(card)];
      wild[card] = card === JOKER ? 1 : seen2.wild_rank[rank];
      points[card] = card === JOKER ? JOKER_POINTS : wild[card] ? seen2.wild_points[0] : min(rank + 1, 10);
      draw[card] = effects & DRAW_BITS;
      answers[card] = min(effects & (EFFECT_BITS.stacks | EFFECT_BITS.cancels), 1);
      skips[card] = min(effects & (twoPlayers ? EFFECT_BITS.skip | EFFECT_BITS.reverse : EFFECT_BITS.skip), 1);
      reverses[card] = twoPlayers ? 0 : min(effects & EFFECT_BITS.reverse, 1);
      discards[card] = seen2.discards[card];
      own.every[card] = seen2.hand[card];
      const hidden = unseen.every[card] = seen2.copies[rank] - seen2.hand[card] - seen2.discards[card];
      surelyHeld.every[card] = max(!hasStock ? hidden : reshuffled ? hidden - seen2.recycled[card] : 0, 0);
    }
    expectInNextHand();
    for (const tally of [own, unseen, surelyHeld, theirs]) tally.addUp();
    for (let card = 0; card < CARD_KINDS; card++) hasOwnBridge[card] = min(own.bridges[card], 1);
  }
  function expectInNextHand() {
    const fresh = seen2.stock_size[0] ? seen2.could_recycled[0] : 0;
    for (let card = 0; card < CARD_KINDS; card++) {
      const could = wild[card] ? seen2.could_wild[0] : min(seen2.could_suit[suitOf(card)], seen2.could_rank[rankOf(card)]);
      oldWeights[card] = surelyHeld.every[card] * clip(could - fresh, DOUBT, 1);
      freshWeights[card] = (unseen.every[card] - surelyHeld.every[card]) * max(min(could, fresh), DOUBT);
    }
    const oldShare = (seen2.hand_sizes[1] - fresh) / max(dot(oldWeights, ones), DOUBT);
    const freshShare = fresh / max(dot(freshWeights, ones), DOUBT);
    for (let card = 0; card < CARD_KINDS; card++) {
      theirs.every[card] = min(oldWeights[card] * oldShare + freshWeights[card] * freshShare, unseen.every[card]);
    }
  }
  var addNeighbours = (features, numberOf) => features.push(numberOf(0), numberOf(1), numberOf(seen2.players[0] - 2));
  var sizeOf = (opponent) => max(seen2.hand_sizes[opponent + 1], 1);
  var total = (numbers, stop = numbers.length) => numbers.reduce((sum, n, place) => place < stop ? sum + n : sum, 0);
  function tableFeatures() {
    const { hand_sizes: sizes, scores, points_to_go: toGo } = seen2;
    const [size, stock, last] = [sizes[0], seen2.stock_size[0], seen2.players[0] - 1];
    const smallest = sizes.reduce((least, cards, place) => place && cards ? min(least, cards) : least, 99);
    const features = [
      own.wilds / 2,
      min(own.wilds, 1),
      own.wilds / max(size, 1),
      dot(own.every, points) / 100,
      (dot(own.every, draw) - dot(own.plain, draw)) / 4,
      own.byRank.reduce((ranks, copies) => ranks + min(copies, 1), 0) / 8,
      unseen.wilds / 2,
      unseen.wilds / max(unseen.total, 1) * 5,
      dot(unseen.every, points) / max(unseen.total, 1) / 10,
      dot(unseen.every, draw) / 8,
      surelyHeld.wilds,
      surelyHeld.total / 10,
      theirs.wilds,
      exp(-2 * theirs.wilds),
      dot(theirs.every, points) / 100,
      dot(theirs.every, draw) / 2,
      min(seen2.surprises[0], 3) / 2,
      seen2.top_rank[13] + (seen2.top_rank[seen2.wild_rank.indexOf(1)] ?? 0),
      min(seen2.penalty[0], 20) / 4,
      min(seen2.draws[0], 1),
      seen2.passes[0] / 2,
      stock / 20,
      2 / (2 + stock),
      min(stock, 1),
      dot(discards, ones) / 20,
      reshuffled,
      last === 1 ? 1 : 0,
      seen2.players[0] / 4,
      seen2.wild_on_wild[0],
      seen2.max_draws[0] && 1 / seen2.max_draws[0],
      seen2.voluntary_draw[0],
      seen2.reshuffle[0],
      seen2.finish_on_special[0],
      seen2.penalty_scoring[0],
      total(seen2.copies, 13) / 13 - 1,
      dot(skips, ones) / 8,
      min(seen2.target[0], 1),
      scores[0] / 255,
      scores.reduce((most, score, place) => place ? max(most, score) : most, 0) / 255
    ];
    for (const part of [seen2.decision, seen2.last_card]) for (const number of part) features.push(number);
    const [allSizes, allToGo] = [
      [size, sizes[1], sizes[2], sizes[last], smallest],
      [toGo[0], toGo[1], toGo[2], toGo[last]]
    ];
    for (const cards of allSizes) features.push(cards / 10);
    for (const cards of allSizes) features.push(cards && 2 / cards);
    for (const cards of allSizes) features.push(cards === 1 ? 1 : 0);
    for (const cards of allSizes) features.push(cards === 2 ? 1 : 0);
    addNeighbours(features, (opponent) => seen2.could_wild[opponent] / sizeOf(opponent));
    for (const left of allToGo) features.push(left / 100);
    for (const left of allToGo) features.push(left && exp(-left / 30));
    features.push(clip(size - sizes[1], -6, 6) / 3, clip(size - smallest, -6, 6) / 3);
    return features;
  }
  function suitFeatures(suit) {
    const [length, topRank] = [own.bySuit[suit], seen2.top_rank.indexOf(1)];
    const features = [
      seen2.suit[suit],
      length / 3,
      min(length, 1),
      min(length, 2) - min(length, 1),
      length / max(seen2.hand_sizes[0], 1),
      dot(own.plain, points, suit) / 20,
      dot(own.plain, draw, suit) / 2,
      dot(own.plain, skips, suit),
      dot(own.plain, reverses, suit),
      dot(own.plain, answers, suit),
      dot(own.plain, hasOwnBridge, suit) / 2,
      dot(own.plain, unseen.bridges, suit) / 6,
      dot(own.plain, theirs.bridges, suit),
      dot(unseen.plain, hasOwnBridge, suit) / 3,
      dot(theirs.plain, hasOwnBridge, suit),
      dot(unseen.plain, draw, suit) / 2,
      dot(unseen.plain, skips, suit),
      unseen.bySuit[suit] / 6,
      unseen.bySuit[suit] / max(unseen.total - unseen.wilds, 1) * 3,
      min(unseen.bySuit[suit], 1),
      surelyHeld.bySuit[suit] / 2,
      theirs.bySuit[suit] / 2,
      exp(-theirs.bySuit[suit]) * 2,
      dot(theirs.plain, theirs.bridges, suit),
      dot(discards, ones, suit) / 6,
      topRank >= 0 && topRank < 13 ? own.plain[13 * suit + topRank] : 0
    ];
    addNeighbours(features, (opponent) => seen2.could_suit[4 * opponent + suit] / sizeOf(opponent));
    addNeighbours(features, (opponent) => seen2.likely_suit[4 * opponent + suit] / sizeOf(opponent));
    addNeighbours(features, (opponent) => seen2.wanted[4 * opponent + suit] / 3);
    addNeighbours(features, (opponent) => min(seen2.left[4 * opponent + suit], 2) / 2);
    return features;
  }
  function cardFeatures(card) {
    const [plain, suit, rank] = [1 - wild[card], suitOf(card), rankOf(card)];
    const sameRank = [own, theirs, unseen].map(
      (holder) => [0, 13, 26, 39].map((first) => plain && holder.plain[first + rank])
    );
    const ownFollows = plain * (own.bySuit[suit] + own.bridges[card]);
    const theirReplies = plain * (theirs.bySuit[suit] + theirs.bridges[card]);
    const unseenReplies = plain * (unseen.bySuit[suit] + unseen.bridges[card]);
    const features = [
      wild[card],
      min(points[card], 20) / 10,
      draw[card] / 2,
      skips[card],
      reverses[card],
      answers[card],
      own.plain[card] - plain,
      plain * (own.byRank[rank] - 1),
      plain * theirs.byRank[rank] * 2,
      plain * unseen.byRank[rank] / 2,
      plain * min(unseen.byRank[rank], 1),
      ownFollows / 3,
      min(ownFollows, 2) - plain,
      theirReplies / 2,
      exp(-theirReplies - theirs.wilds) * 2,
      unseenReplies / 8,
      4 / (2 + unseenReplies + unseen.wilds)
    ];
    return { features, sameRank, wild: !plain };
  }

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
      const { features: own2, sameRank, wild: wild2 } = features.card(card);
      const parts = [wild2 ? table : suits[suitOf(card)], own2];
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

  // agents/networks/suits_v2/features.mjs
  var { max: max2, min: min2 } = Math;
  var SLIGHT = 0.05;
  var NO_LIMIT = 255;
  var POINTS_THAT_TELL = 20;
  var squared = (number) => number * number;
  var fading = (amount) => squared(squared(squared(max2(1 - amount / 8, 0))));
  var chanceOfNone = (weight, expected) => fading(weight * (1 + expected / max2(seen2.hand_sizes[1], 1)));
  var reach = (cards, card, spent) => cards.bySuit[suitOf(card)] + spent * cards.bridges[card];
  var [weights, drawable, pile, hurting, comebacks] = Array.from({ length: 5 }, () => new Tally());
  var [stuck, cost, hurt, trapped, alone] = Array.from({ length: 5 }, byCard);
  var TRAPS = [0, 1].map(() => ({
    weights: new Tally(),
    theirs: new Tally(),
    drawable: new Tally(),
    pain: new Tally()
  }));
  var ahead = { faceDown: 0.5, noWild: 0.5, inStock: 0.5, recyclable: 0.5 };
  function lookAhead() {
    const stock = seen2.stock_size[0];
    const held = seen2.hand_sizes.reduce((cards, size, place) => place ? cards + size : cards, 0);
    const faceDown = ahead.faceDown = max2(unseen.total - stock - held, 0);
    for (let card = 0; card < CARD_KINDS; card++) {
      weights.every[card] = theirs.every[card] * (1 + 2 * squared(theirs.every[card] / (unseen.every[card] || 1)));
      drawable.every[card] = unseen.every[card] - surelyHeld.every[card];
      pile.every[card] = discards[card] + unseen.every[card] * faceDown / (unseen.total || 1);
    }
    for (const tally of [weights, drawable, pile]) tally.addUp();
    ahead.noWild = chanceOfNone(weights.wilds, theirs.wilds);
    ahead.inStock = stock / max2(drawable.total - seen2.could_recycled[0], stock, 1);
    ahead.recyclable = pile.total * seen2.reshuffle[0];
    for (let card = 0; card < JOKER; card++) {
      stuck[card] = lacks(card, 1) * ahead.noWild;
      cost[card] = costOf(card, 1);
      hurt[card] = stuck[card] * cost[card];
      hurting.every[card] = own.plain[card] * hurt[card];
    }
    hurting.addUp();
    for (let card = 0; card < JOKER; card++) {
      comebacks.every[card] = theirs.plain[card] * reach(hurting, card, 1);
      alone[card] = max2(2 - reach(own, card, 1), 0);
    }
    comebacks.addUp();
    TRAPS.forEach(findTraps);
    for (let card = 0; card < JOKER; card++) trapped[card] = own.plain[card] && shareOf(TRAPS[1].theirs, theirs, card, 1);
  }
  var lacks = (card, spent) => chanceOfNone(reach(weights, card, spent), reach(theirs, card, spent));
  var shareOf = (part, whole, card, spent) => reach(part, card, spent) / (reach(whole, card, spent) + SLIGHT);
  function costOf(card, spent) {
    const found = (reach(drawable, card, spent) + drawable.wilds) * ahead.inStock;
    const fromPile = ahead.recyclable / (reach(pile, card, spent) + pile.wilds + 1);
    const draws = min2(
      (seen2.stock_size[0] + 1) / (found + 1) + fading(2 * found) * fromPile,
      seen2.max_draws[0] || NO_LIMIT
    );
    return 2 * draws / (draws + 5);
  }
  function findTraps(traps, spent) {
    for (let card = 0; card < JOKER; card++) {
      const isTrap = clip(1 + spent - reach(own, card, 1), 0, 1);
      traps.weights.every[card] = weights.plain[card] * isTrap;
      traps.theirs.every[card] = theirs.plain[card] * isTrap;
      traps.drawable.every[card] = drawable.plain[card] * isTrap;
      traps.pain.every[card] = theirs.plain[card] * isTrap * cost[card];
    }
    for (const tally of [traps.weights, traps.theirs, traps.drawable, traps.pain]) tally.addUp();
  }
  function addFigures(features, card, spent, counts) {
    const [traps, lacking, costing] = [TRAPS[spent], lacks(card, spent), costOf(card, spent)];
    const replies = reach(theirs, card, spent);
    features.push(
      counts * lacking,
      counts * lacking * ahead.noWild,
      counts * costing,
      counts * lacking * ahead.noWild * costing,
      counts * chanceOfNone(reach(traps.weights, card, spent), reach(traps.theirs, card, spent)),
      counts * shareOf(traps.theirs, theirs, card, spent),
      counts * shareOf(traps.drawable, drawable, card, spent),
      counts * shareOf(traps.pain, theirs, card, spent),
      counts * (reach(comebacks, card, spent) - spent * replies * hurt[card]) / (replies + SLIGHT)
    );
  }
  function addForTable(features, mask) {
    const [sizes, ownToGo, theirToGo] = [seen2.hand_sizes, seen2.points_to_go[0], seen2.points_to_go[1]];
    const [ownPoints, theirPoints] = [dot(own.every, points), dot(theirs.every, points)];
    let [mostStuck, mostHurt] = [-Infinity, -Infinity];
    for (let card = 0; card < JOKER; card += 13) {
      mostStuck = max2(mostStuck, lacks(card, 0) * ahead.noWild);
      mostHurt = max2(mostHurt, lacks(card, 0) * ahead.noWild * costOf(card, 0));
    }
    features.push(
      mask.includes(1) && mask.indexOf(1) < NAME_SUIT ? 1 : 0,
      seen2.to_act[0] / 2,
      // for a brisk policy, how late the hand is
      min2(seen2.to_act[0], 1),
      ahead.faceDown / 20,
      min2(ahead.faceDown, 1),
      4 / (4 + seen2.stock_size[0] + ahead.recyclable),
      ahead.noWild,
      mostStuck,
      mostHurt,
      max2(own.bySuit[0], own.bySuit[1], own.bySuit[2], own.bySuit[3]) / max2(sizes[0], 1),
      dot(own.every, answers) / 2,
      dot(theirs.every, answers),
      min2(sizes[0] - own.wilds, 3) / 2,
      ownPoints / (ownPoints + theirPoints + 1),
      clip((theirPoints - ownPoints) / POINTS_THAT_TELL, -1, 1)
    );
    const leads = [
      theirToGo - ownToGo,
      ownPoints - ownToGo,
      ownPoints - theirToGo,
      theirPoints - ownToGo,
      theirPoints - theirToGo
    ];
    for (const lead of leads) features.push(seen2.target[0] && clip(lead / POINTS_THAT_TELL, -1, 1));
    return features;
  }
  function addForSuit(features, suit) {
    addFigures(features, 13 * suit, 0, 1);
    for (const figures of [stuck, hurt, trapped, alone]) features.push(dot(own.plain, figures, suit) / 2);
    features.push(dot(drawable.plain, ones, suit) / 6);
    return features;
  }
  function addForCard(first, card) {
    addFigures(first.features, card % JOKER, 1, 1 - wild[card]);
    return first;
  }

  // agents/networks/suits_v2/forward.mjs
  function forward(policy, observation, mask) {
    readObservation(observation);
    lookAhead();
    return scoring(policy, mask, {
      table: addForTable(tableFeatures(), mask),
      suit: (suit) => addForSuit(suitFeatures(suit), suit),
      card: (card) => addForCard(cardFeatures(card), card)
    });
  }
  return __toCommonJS(forward_exports);
})();

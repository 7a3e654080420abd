// web/bot/bot.mjs
var { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;

// web/page/dom.mjs
var byId = (id) => document.getElementById(id);
var all = (selector) => [...document.querySelectorAll(selector)];
var controlFor = (move) => document.querySelector(`[data-move="${move}"]`);
var isDialogOpen = () => all("dialog[open]").length > 0;
var nodesOf = (children) => children.flat(Infinity).filter((child) => child !== false);
function element(namespace, name, ...children) {
  const [tag, ...classes] = name.split(".");
  const node = document.createElementNS(`http://www.w3.org/${namespace}`, tag);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [attribute, value] of Object.entries(attributes)) node.setAttribute(attribute, value);
  for (const each of classes) node.classList.add(each);
  node.append(...nodesOf(children));
  return node;
}
var html = (...parts) => element("1999/xhtml", ...parts);
var svg = (...parts) => element("2000/svg", ...parts);
var icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}` }));
var fill = (id, ...children) => byId(id).replaceChildren(...nodesOf(children));
function reconcile(parent, keys, childFor) {
  const spare = [...parent.children];
  const children = keys.map((key) => {
    const found = spare.findIndex((child) => child.key === key);
    return found < 0 ? Object.assign(childFor(key), { key }) : spare.splice(found, 1)[0];
  });
  for (const child of spare) child.remove();
  const added = children.filter((child) => !child.isConnected);
  for (const child of added) parent.insertBefore(child, parent.children[children.indexOf(child)] ?? null);
  return added;
}
function openDialog(id) {
  byId(id).showModal();
  byId(id).firstElementChild.scrollTop = 0;
}
function glide(node, origin, delay = 0) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const [start2, end] = [origin, node].map((each) => each.getBoundingClientRect());
  const x = start2.x + start2.width / 2 - end.x - end.width / 2;
  const y = start2.y + start2.height / 2 - end.y - end.height / 2;
  const timing = { duration: 320, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
  node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}
function notify(text) {
  if (!all("#notice p").some((line) => line.textContent === text)) byId("notice-text").append(html("p", text));
}
var clearNotices = () => fill("notice-text");

// web/page/download.mjs
var STALL_MS = 2e4;
async function loadBots(levels) {
  for (; ; ) {
    showLoading("Loading the bot…", false);
    try {
      const bytes = await download("policy.bin");
      const load = async (level) => [level, await loadBot(bytes, { level, untrained: "ignore" })];
      const bots2 = Object.fromEntries(await Promise.all(levels.map(load)));
      byId("loading").hidden = true;
      return bots2;
    } catch (error) {
      showLoading(`The bot could not be loaded: ${causeOf(error)}.`, true);
      await new Promise((resolve) => byId("retry").addEventListener("click", resolve, { once: true }));
    }
  }
}
function showLoading(text, hasFailed) {
  fill("loading-text", text);
  byId("progress").removeAttribute("value");
  byId("progress").hidden = hasFailed;
  byId("retry").hidden = !hasFailed;
  if (hasFailed) byId("retry").focus();
}
function causeOf(error) {
  if (location.protocol === "file:")
    return "a page opened from disk cannot fetch it. Serve the folder, as with python -m http.server";
  if (error.name === "AbortError") return "the connection stalled";
  return error instanceof TypeError ? "the connection failed" : error.message;
}
async function download(address2) {
  const control = new AbortController();
  let timer2;
  const wait = () => {
    clearTimeout(timer2);
    timer2 = setTimeout(() => control.abort(), STALL_MS);
  };
  try {
    wait();
    const response = await fetch(address2, { signal: control.signal, cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${address2}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part, size = 0; !(part = await reader.read()).done; wait()) {
      parts.push(part.value);
      byId("progress").value = Math.min((size += part.value.length) / offered.POLICY_BYTES, 1);
      fill("loading-text", `Loading the bot: ${Math.round(100 * byId("progress").value)}%`);
    }
    return await new Blob(parts).arrayBuffer();
  } finally {
    clearTimeout(timer2);
  }
}

// web/page/input.mjs
var STEPS = { ArrowLeft: -1, ArrowRight: 1 };
var SLACK = 10;
var REPEAT_MS = 450;
var REPEAT_PIXELS = 24;
var keysInUse = false;
function listenToKeys() {
  addEventListener("pointerdown", () => keysInUse = false);
  addEventListener("keydown", (event) => {
    keysInUse = true;
    if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
    const key = CSS.escape(event.key.toUpperCase());
    const button = all(`button[aria-keyshortcuts="${key}"]`).find((each) => each.offsetParent);
    if (event.key in STEPS) step(STEPS[event.key]);
    else if (button) button.click();
    else return;
    event.preventDefault();
  });
}
function step(direction) {
  const buttons = [...(byId("suits").hidden ? byId("hand") : byId("suits")).children];
  const place = buttons.indexOf(document.activeElement);
  buttons.at(place < 0 ? Math.min(direction, 0) : (place + direction) % buttons.length)?.focus();
}
function focusOn(control) {
  if (keysInUse) control.focus({ preventScroll: control.id === "hand" });
}
var restFocus = () => focusOn(byId("hand"));
function listenToDrags(play) {
  const hand2 = byId("hand");
  let drag = null;
  let wasDragged = false;
  const isOverTable = (event) => event.clientY < hand2.getBoundingClientRect().top;
  function drop() {
    drag?.ghost?.remove();
    drag?.button.classList.remove("dragged");
    byId("discards").classList.remove("target");
    drag = null;
  }
  addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    drop();
    wasDragged = false;
    const button = event.button === 0 && event.target.closest("#hand button");
    if (button) drag = { button, x: event.clientX, y: event.clientY };
  });
  addEventListener("pointermove", (event) => {
    if (!drag || !event.isPrimary) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!drag.ghost && Math.hypot(x, y) < SLACK) return;
    drag.ghost ??= lifted(drag.button);
    drag.ghost.style.translate = `${x}px ${y}px`;
    byId("discards").classList.toggle("target", isOverTable(event) && drag.button.matches(".playable"));
  });
  addEventListener("pointerup", (event) => {
    if (!drag || !event.isPrimary) return;
    wasDragged = Boolean(drag.ghost);
    if (wasDragged && isOverTable(event) && drag.button.isConnected) play(drag.button.dataset.move);
    drop();
  });
  addEventListener("pointercancel", drop);
  hand2.addEventListener("click", (event) => event.detail && wasDragged && event.stopPropagation(), true);
}
function lifted(button) {
  const { left, top, width } = button.firstChild.getBoundingClientRect();
  const style = `left: ${left}px; top: ${top}px; width: ${width}px`;
  button.classList.add("dragged");
  const ghost = html("div", { id: "ghost", "aria-hidden": true, style }, button.firstChild.cloneNode(true));
  return document.body.appendChild(ghost);
}
function debouncePresses() {
  let last = null;
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  function onClick(event) {
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const button = event.target.closest("button");
    const isRepeat = last && Math.hypot(x - last.x, y - last.y) < REPEAT_PIXELS && time - last.time < REPEAT_MS;
    if (isRepeat && !(button === last.button && button.hasAttribute("data-repeats"))) swallow(event);
    else last = button && { button, x, y, time };
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}

// crazy_eights/export/built/constants.mjs
var JOKER = 52;
var RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
var PAGE_SAVE_VERSION = 1;
var NAMES_BY_DECK = { "standard52": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "jokers54": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "piquet32": { "actions": ["A♣", "2♣", "3♣", "4♣", "5♣", "6♣", "7♣", "8♣", "9♣", "10♣", "J♣", "Q♣", "K♣", "A♦", "2♦", "3♦", "4♦", "5♦", "6♦", "7♦", "8♦", "9♦", "10♦", "J♦", "Q♦", "K♦", "A♥", "2♥", "3♥", "4♥", "5♥", "6♥", "7♥", "8♥", "9♥", "10♥", "J♥", "Q♥", "K♥", "A♠", "2♠", "3♠", "4♠", "5♠", "6♠", "7♠", "8♠", "9♠", "10♠", "J♠", "Q♠", "K♠", "joker", "clubs", "diamonds", "hearts", "spades", "draw", "pass", "call", "catch"], "ranks": ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"] }, "spanish48": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] }, "spanish40": { "actions": ["1 de bastos", "2 de bastos", "3 de bastos", "4 de bastos", "5 de bastos", "6 de bastos", "7 de bastos", "8 de bastos", "9 de bastos", "sota de bastos", "caballo de bastos", "rey de bastos", "13 de bastos", "1 de oros", "2 de oros", "3 de oros", "4 de oros", "5 de oros", "6 de oros", "7 de oros", "8 de oros", "9 de oros", "sota de oros", "caballo de oros", "rey de oros", "13 de oros", "1 de copas", "2 de copas", "3 de copas", "4 de copas", "5 de copas", "6 de copas", "7 de copas", "8 de copas", "9 de copas", "sota de copas", "caballo de copas", "rey de copas", "13 de copas", "1 de espadas", "2 de espadas", "3 de espadas", "4 de espadas", "5 de espadas", "6 de espadas", "7 de espadas", "8 de espadas", "9 de espadas", "sota de espadas", "caballo de espadas", "rey de espadas", "13 de espadas", "joker", "bastos", "oros", "copas", "espadas", "draw", "pass", "call", "catch"], "ranks": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "sota", "caballo", "rey", "13"] } };

// web/bot/cards.mjs
var CARD_KINDS = JOKER + 1;
var CARDS = Array.from({ length: CARD_KINDS }, (_, card) => card);
var rankName = (rank, deck) => NAMES_BY_DECK[deck].ranks[rank];

// web/page/words.mjs
var YOU = 0;
var SUIT_MOVES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
var DECLINES = { call: "Stay silent", catch: "Let it go" };
var COMPASS = { 2: ["Bot"], 3: ["West", "East"], 4: ["West", "North", "East"] };
var rankIn = (card) => card === "JK" ? card : card.slice(0, -1);
var suitIn = (card) => card === "JK" ? "" : card.at(-1);
var cardCount = (count) => `${count} ${count === 1 ? "card" : "cards"}`;
var allOf = (words2) => new Intl.ListFormat("en-GB").format(words2);
var eitherOf = (words2) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words2);
var capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
var percent = (share) => share > 0.99 && share < 1 ? "99%" : `${Math.round(100 * share)}%`;
var Words = class {
  /** `described` comes from `describeRules`. */
  constructor(described) {
    Object.assign(this, described);
    const { players, deck, last_card } = this.options;
    this.isSpanish = deck.startsWith("spanish");
    this.seats = ["You", ...COMPASS[players] ?? Array.from({ length: players - 1 }, (_, bot2) => `Bot ${bot2 + 1}`)];
    this.call = last_card === "mau" ? "Mau" : "Last card";
  }
  /** For writing, such as `8♥`. */
  card(card) {
    return card === "JK" ? "a joker" : this.cards[card].name;
  }
  /** For a screen reader, such as `8 of hearts`. */
  spoken(card) {
    if (this.isSpanish || card === "JK") return this.cards[card].name;
    return `${this.rank(card)} of ${this.suits[suitIn(card)]}`;
  }
  rank(card) {
    return card === "JK" ? "joker" : rankName(RANKS.indexOf(rankIn(card)), this.options.deck);
  }
  /** Such as `an 8`. */
  anyOfRank(card) {
    return `${/^[a8]/.test(this.rank(card)) ? "an" : "a"} ${this.rank(card)}`;
  }
  /** The name of a suit's picture, which is also its colour's class. */
  emblem(suit) {
    return this.isSpanish ? this.suits[suit] : suit;
  }
  /** A move of an analysis, such as `play 8♥ naming clubs`. */
  move({ move, name }, decision) {
    if (move === "pass") return (DECLINES[decision] ?? move).toLowerCase();
    if (move in this.cards) return `play ${move === "JK" ? "the " : ""}${name}`;
    return Object.values(SUIT_MOVES).includes(move) ? `name ${name}` : name;
  }
};

// web/page/prompts.mjs
var hasDrawnAll = (view, { options }) => view.drawn !== null && options.max_draws !== null && drawsInTurn(view) >= options.max_draws;
function drawsInTurn({ events }) {
  const moves = events.filter(({ type }) => type !== "reshuffle");
  return moves.length - 1 - moves.findLastIndex(({ type, seat }) => type !== "draw" || seat !== YOU);
}
function verdict({ done, winners, result }, words2) {
  const seats = done ? winners : result.winners;
  const verb = seats.length > 1 ? "share" : seats[0] === YOU ? "win" : "wins";
  return `${allOf(seats.map((seat) => words2.seats[seat]))} ${verb} the ${done ? "game" : "hand"}`;
}
function prompt(game2, view, legal, words2) {
  if (game2.result) return `${verdict(game2, words2)}.`;
  if (game2.player !== YOU) return `${words2.seats[game2.player]} is playing…`;
  if (view.decision === "suit") return "Name a suit.";
  if (view.decision === "call") return `Call “${words2.call}”, or risk a penalty.`;
  if (view.decision === "catch") return "No call was made. Will you catch it?";
  const canPlay = legal.some((move) => move in words2.cards);
  if (game2.penalty) return `${canPlay ? "Answer the penalty, or" : "You must"} draw ${cardCount(game2.penalty)}.`;
  if (hasDrawnAll(view, words2)) {
    return canPlay ? "Play the card you drew, or pass." : "The card you drew cannot be played, so pass.";
  }
  if (canPlay) return `Your turn: play a card${legal.includes("draw") ? ", or draw" : ""}.`;
  return legal.includes("draw") ? "You cannot play, so draw." : "You can neither play nor draw, so pass.";
}
function refusal(move, game2, words2) {
  const view = game2.view(YOU);
  if (game2.result) return "The hand is over.";
  if (game2.player !== YOU) return `It is not your turn: ${words2.seats[game2.player]} is playing.`;
  if (view.decision === "suit") return "Name a suit first.";
  if (view.decision !== "turn") return `First choose whether to ${view.decision}.`;
  if (move in words2.cards) return cardRefusal(move, view, words2);
  if (game2.penalty) return `You cannot pass with ${cardCount(game2.penalty)} to draw.`;
  const { max_draws, reshuffle, voluntary_draw } = words2.options;
  const afterDrawing = max_draws ? "after drawing, or " : "";
  if (move === "pass") return `You may pass only ${afterDrawing}if you can neither play nor draw.`;
  if (hasDrawnAll(view, words2)) return `You may draw only ${cardCount(max_draws)} in a turn.`;
  const hasSource = view.stock_size || reshuffle && !voluntary_draw && !game2.legalMoves().includes("pass");
  return hasSource ? "You may draw only if you cannot play." : "There is nothing left to draw.";
}
var answersAPenalty = ({ wild, effect }) => !wild && (effect.stacks || effect.cancels);
function cardRefusal(card, view, words2) {
  const { cards, options } = words2;
  const { top, penalty } = view;
  const name = card === "JK" ? "The joker" : capitalised(words2.card(card));
  if (penalty) {
    const canAnswer = (each) => rankIn(each) === rankIn(top) && answersAPenalty(cards[each]);
    const hasAnswers = Object.keys(cards).some((each) => each !== top && canAnswer(each));
    const only = hasAnswers ? `Only ${words2.anyOfRank(top)}` : "No card";
    if (!canAnswer(card)) return `${only} can answer this penalty.`;
  } else if (hasDrawnAll(view, words2) && card !== view.drawn) {
    return "After drawing, you may play only the card you drew.";
  } else if (cards[card].wild) {
    if (cards[top].wild && !options.wild_on_wild) return "A wild card cannot go on a wild card.";
  } else if (suitIn(card) !== view.suit && rankIn(card) !== rankIn(top)) {
    const wanted = [words2.suits[view.suit], ...cards[top].wild ? [] : [words2.anyOfRank(top)]];
    return `${name} does not match: ${cards[top].wild ? `${wanted} were named` : `it takes ${eitherOf(wanted)}`}.`;
  }
  return "You cannot go out on a wild card or a card with an effect.";
}

// web/page/faces.mjs
var pairs = (...heights) => heights.flatMap((y) => [37, 63].map((x) => [x, y]));
var singles = (...heights) => heights.map((y) => [50, y]);
var PIPS = {
  2: singles(40, 100),
  3: singles(36, 70, 104),
  4: pairs(42, 98),
  5: [...pairs(42, 98), ...singles(70)],
  6: pairs(38, 70, 102),
  7: [...pairs(38, 70, 102), ...singles(54)],
  8: [...pairs(38, 70, 102), ...singles(54, 86)],
  9: [...pairs(33, 57, 83, 107), ...singles(70)],
  10: [...pairs(33, 57, 83, 107), ...singles(45, 95)]
};
function emblem(name, x, y, size, attributes = {}) {
  return svg("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });
}
var lettering = (text, x, y, size, more) => svg("text.index", { x, y, "font-size": size, ...more }, text);
var upsideDown = (x, y) => ({ transform: `rotate(180 ${x} ${y})` });
var SPANISH_INDEXES = { A: "1", 10: "10", J: "11", Q: "12" };
var SPANISH_COURTS = { 10: "J", J: "knight", Q: "K" };
var AROUND = { x: [50, 82, 18, 50], y: [35, 70, 70, 105] };
var GILT = { class: "gilt" };
var outline = { ...GILT, fill: "none", stroke: "currentColor", "stroke-width": 1.5 };
var indexOf = (card, words2) => words2.isSpanish && SPANISH_INDEXES[rankIn(card)] || rankIn(card);
var colourOf = (card, words2) => card === "JK" ? "joker" : words2.emblem(suitIn(card));
function middle(card, words2) {
  const [rank, suit] = [rankIn(card), colourOf(card, words2)];
  if (words2.cards[card].wild) return wildMiddle(card, words2);
  const court = words2.isSpanish ? SPANISH_COURTS[rank] : "JQK".includes(rank) && rank;
  if (court) {
    const frame = svg("rect", { x: 28, y: 27, width: 44, height: 86, rx: 5, ...outline, fill: "#f8edcb" });
    return [frame, emblem(court, 50, 53, 33, GILT), emblem(suit, 50, 89, 27)];
  }
  if (rank === "A") return [emblem(suit, 50, 70, 46)];
  return PIPS[rank].map(([x, y]) => emblem(suit, x, y, rank > 5 ? 16.5 : 19, y > 70 && upsideDown(x, y)));
}
function wildMiddle(card, words2) {
  const index = indexOf(card, words2);
  const size = index.length > 1 ? 32 : 40;
  const suits = signOf(words2.cards[card].effect) ? [] : Object.keys(words2.suits);
  return [
    svg("circle", { cx: 50, cy: 70, r: 23, ...outline }),
    card === "JK" ? emblem("J", 50, 68, 32) : lettering(index, 50, 70 + size / 3, size),
    suits.map((suit, place) => emblem(words2.emblem(suit), AROUND.x[place], AROUND.y[place], 12, GILT))
  ];
}
function corner(card, words2, attributes) {
  if (card === "JK") return svg("g", attributes, emblem("joker", 15, 19, 23));
  const text = indexOf(card, words2);
  const squeezed = text.length > 1 && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  return svg("g", attributes, lettering(text, 15, 27, 27, squeezed), emblem(colourOf(card, words2), 15, 41, 17));
}
function signOf({ draw, cancels, skip, reverse }) {
  if (draw) return lettering(`+${draw}`, 14, 70, draw > 9 ? 14 : 18);
  const name = reverse && "reverse" || skip && "skip" || cancels && "shield";
  return name ? emblem(name, 15, 64, 19) : "";
}
var asPicture = (card, words2) => ({ class: colourOf(card, words2), role: "img", "aria-label": words2.spoken(card) });
function face(card, words2) {
  const { wild, effect } = words2.cards[card];
  const parts = [middle(card, words2), corner(card, words2, {}), corner(card, words2, upsideDown(50, 70)), signOf(effect)];
  return svg(wild ? "svg.face.wild" : "svg.face", { ...asPicture(card, words2), viewBox: "0 0 100 140" }, parts);
}
var chip = (card, words2) => html("span.chip", asPicture(card, words2), card !== "JK" && indexOf(card, words2), icon(colourOf(card, words2)));

// web/page/result.mjs
var DECISIONS_SHOWN = 3;
var ENDINGS = {
  went_out: "",
  blocked: "Nobody could go on, so the lowest hand wins. ",
  cut_short: "The hand ran too long, so the lowest hand wins. "
};
var SCORING = {
  winner_collects: "The winner scores the cards that the others have left, less any of their own.",
  penalty: "Everyone is charged their own cards, and the lowest total wins."
};
var NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";
var chips = (cards, words2, ifNone) => cards.length ? cards.map((card) => chip(card, words2)) : ifNone;
async function showResult(game2, words2, bot2) {
  const [{ ending, hands, points, winners }, record] = [game2.result, game2.record()];
  const rows = hands.map((hand2, seat) => {
    const cells = [chips(hand2, words2, "went out"), points[seat] ? `+${points[seat]}` : "0", game2.scores[seat]];
    const row = [html("th", { scope: "row" }, words2.seats[seat]), cells.map((cell) => html("td", cell))];
    return html(winners.includes(seat) ? "tr.winner" : "tr", row);
  });
  fill("result-title", verdict(game2, words2));
  fill("result-note", ENDINGS[ending] + SCORING[words2.options.scoring]);
  fill("result-rows", rows);
  fill("review", html("p", "Looking at your decisions…"));
  byId("review").setAttribute("aria-busy", true);
  byId("record").href = `data:application/json,${encodeURIComponent(JSON.stringify(record))}`;
  byId("same-deal").hidden = !game2.done;
  openDialog("result");
  byId(game2.done ? "close-result" : "go-on").focus({ preventScroll: true });
  const options = { hand: game2.handNumber, most: DECISIONS_SHOWN, names: words2.seats };
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  fill("review", bot2.knowsChances ? reviewed(bot2.review(record, YOU, options), words2) : html("p", NO_CHANCES));
  byId("review").removeAttribute("aria-busy");
}
function reviewed({ choices, decisions, chanceOf }, words2) {
  if (!choices) return html("p", "You had no choice to make in this hand.");
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return html("p", `Well played: the bot finds nothing clearly better than ${among}.`);
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  const items = decisions.map((decision) => html("li", mistake(decision, words2)));
  return [html("p", intro), html("ol", items)];
}
function mistake({ view, played, best, reason }, words2) {
  const named = words2.cards[view.top].wild && view.decision === "turn" ? `, ${words2.suits[view.suit]} named` : "";
  const valued = (move) => [`${words2.move(move, view.decision)} `, html("b", percent(move.winChance))];
  return [
    html("p", "On ", chip(view.top, words2), `${named}, you held `, chips(view.hand, words2, "nothing")),
    html("p.made", "You chose: ", valued(played)),
    html("p.better", "Better: ", valued(best)),
    html("p", capitalised(reason))
  ];
}

// web/bot/fields.mjs
var bare = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

// web/page/settings.mjs
var { GAMES, USUAL } = offered;
var CHOICES = { rules: GAMES.map((game2) => game2.name) };
for (const { name, value } of all("#settings input[value]")) (CHOICES[name] ??= []).push(value);
var USUAL_PACE = 850;
var TRACKING_KEYS = /^(utm_.*|fbclid|gclid|ref)$/;
var digits = (text) => /^\d+([_, ]\d{3})*$/.test(text.trim()) ? text.replace(/\D/g, "") : null;
var gameNamed = (name) => GAMES.find((game2) => game2.name === name);
function settingsOf(name, level = "hard") {
  const { rules, actions } = gameNamed(name);
  const { players, target, max_draws, voluntary_draw } = describeRules(rules).options;
  const table = name === USUAL.rules ? USUAL : { players, target };
  return {
    rules: name,
    level,
    players: String(table.players),
    target: String(table.target ?? "none"),
    draw: { null: "until", 1: "one" }[max_draws] ?? null,
    when: voluntary_draw ? "choice" : "stuck",
    actions
  };
}
function rulesOf({ rules: name, players, target, draw, when, actions }) {
  const usual = settingsOf(name);
  const table = { players: Number(players), target: target === "none" ? null : Number(target) };
  const rules = { ...gameNamed(name).rules, ...table };
  if (draw !== usual.draw) rules.max_draws = draw === "one" ? 1 : null;
  if (when !== usual.when) rules.voluntary_draw = when === "choice";
  if (actions === usual.actions) return rules;
  if (actions === "off") return { ...rules, effects: null };
  const preset = `${rules.preset}+online_actions`;
  return actions === "J" ? { ...rules, preset } : { ...rules, preset, effects: { J: null, Q: { skip: true } } };
}
function arePlayable(settings2, seed) {
  try {
    return Boolean(new Game(rulesOf(settings2), seed));
  } catch {
    return false;
  }
}
function addressOf(settings2, seed) {
  return String(new URLSearchParams([...Object.entries(settings2).filter(([, value]) => value), ["seed", seed]]));
}
function readAddress(search) {
  const read = { settings: settingsOf(USUAL.rules), seed: null, pace: USUAL_PACE, namesAGame: false, unused: [] };
  const given = [...new URLSearchParams(search)].filter(([key]) => !TRACKING_KEYS.test(key));
  const seen = /* @__PURE__ */ new Set();
  for (const [key, value] of given.sort(([a], [b]) => (bare(b) === "rules") - (bare(a) === "rules"))) {
    const name = bare(key);
    const problem = seen.has(name) ? "it is given twice" : use(read, name, value);
    seen.add(name);
    read.namesAGame ||= name === "seed" || Object.hasOwn(CHOICES, name);
    if (problem) read.unused.push(`“${`${key}=${value}`.slice(0, 60)}” in the address was not used: ${problem}.`);
  }
  return read;
}
function use(read, name, value) {
  const number = digits(value);
  if (name === "pace") {
    if (number === null || number > 6e4) return "it should be milliseconds, up to 60,000";
    read.pace = Number(number);
  } else if (name === "take") {
    if (number === null) return "it should be a whole number";
    read.settings.take = number;
  } else if (name === "seed") {
    if (number === null || !arePlayable(read.settings, number)) return "a seed is a whole number below 2^63";
    read.seed = String(BigInt(number));
  } else return Object.hasOwn(CHOICES, name) ? choose(read, name, value) : "there is no such setting";
}
function choose(read, name, value) {
  const target = name === "target" && digits(value);
  const choice = target ? String(Number(target)) : CHOICES[name].find((each) => bare(each) === bare(value));
  if (!choice) return `it should be ${name === "rules" ? "one of those under New game" : eitherOf(CHOICES[name])}`;
  const settings2 = name === "rules" ? settingsOf(choice) : { ...read.settings, [name]: choice };
  const { title } = gameNamed(settings2.rules);
  if (read.settings[name] === null || !arePlayable(settings2)) return `${title} cannot be played so`;
  read.settings = settings2;
}
var chosenSettings;
byId("settings").addEventListener("change", ({ target: { name, value } }) => {
  showSettings(name === "rules" ? settingsOf(value, chosenSettings.level) : { ...chosenSettings, [name]: value });
});
function showSettings(settings2) {
  chosenSettings = settings2;
  byId("game").value = settings2.rules;
  fill("game-note", gameNamed(settings2.rules).description);
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings2.target);
  other.firstChild.value = other.hidden ? "" : settings2.target;
  other.lastChild.textContent = `To ${settings2.target}`;
  for (const input of all("#settings input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings2[name] === null;
    input.checked = settings2[name] === value;
    input.disabled = name === "players" && !arePlayable({ ...settings2, players: value });
  }
}
function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words).map(([head, text]) => [html("h3", head), html("p", text)]);
  fill("rules-title", `The rules: ${title}`);
  fill("rules-text", parts);
  openDialog("rules");
}

// web/page/saves.mjs
var PREFIX = `crazy-eights ${location.pathname.replace(/index\.html$/, "")}?`;
var OLD_SAVES_KEPT = 30;
var written;
var unsaved;
function stored() {
  try {
    return { ...localStorage };
  } catch {
    return {};
  }
}
function opened(address2, text) {
  let saved;
  try {
    saved = JSON.parse(text);
    if (saved.version > PAGE_SAVE_VERSION) return { address: address2, at: saved.at, problem: "it is from a newer page" };
    const game2 = Game.fromRecord(saved.record);
    if (game2.result && !game2.done && !saved.waits) game2.nextHand();
    return { address: address2, at: saved.at, game: game2, stage: stageOf(game2) };
  } catch {
    return { address: address2, at: saved?.at, problem: "it is damaged" };
  }
}
function stageOf(game2) {
  if (game2.done) return "finished";
  return game2.handNumber || game2.view(YOU).events.some(({ seat }) => seat === YOU) ? "playing" : "untouched";
}
function findSaves(hasWantedAddress = () => true) {
  return Object.entries(stored()).filter(([key]) => key.startsWith(PREFIX) && hasWantedAddress(key.slice(PREFIX.length))).map(([key, text]) => opened(key.slice(PREFIX.length), text)).sort((a, b) => (b.at || 0) - (a.at || 0));
}
var saveAt = (address2) => findSaves((each) => each === address2)[0];
function continues(game2, earlier) {
  const { length } = earlier.record().moves;
  const course = ({ rules, stock, moves }) => JSON.stringify([rules, stock, moves.slice(0, length)]);
  return course(game2.record()) === course(earlier.record());
}
function save(address2, game2) {
  const waits = Boolean(game2.result);
  const text = JSON.stringify({ version: PAGE_SAVE_VERSION, at: Date.now(), record: game2.record(), waits });
  try {
    const before = localStorage.getItem(PREFIX + address2);
    if (before === null) removeOldSaves();
    else if (before !== written) {
      const other = opened(address2, before).game;
      if (!other) return false;
      if (!continues(game2, other)) return continues(other, game2);
    }
    localStorage.setItem(PREFIX + address2, text);
    [written, unsaved] = [text, null];
  } catch {
    if (unsaved !== address2) notify("This browser does not let the page save the game, so a reload would lose it.");
    unsaved = address2;
  }
  return true;
}
function removeOldSaves() {
  const saves = findSaves();
  for (const removable of ["finished", "untouched"]) {
    const old = saves.filter(({ stage }) => stage === removable).slice(OLD_SAVES_KEPT - 1);
    for (const { address: address2 } of old) localStorage.removeItem(PREFIX + address2);
  }
}
function withFreeTake(chosen, seed) {
  let { take } = chosen;
  while (saveAt(addressOf({ ...chosen, take }, seed))) take = String(BigInt(take ?? 1) + 1n);
  return { ...chosen, take };
}
var withoutTake = (anAddress) => anAddress.replace(/&take=\d+/, "");
function latestSaves(asked) {
  const fits = (each) => !asked || withoutTake(each).startsWith(withoutTake(addressOf(asked, "")));
  const saves = findSaves(fits).filter(({ stage }) => !asked || stage !== "finished");
  const touched = saves.filter(({ stage }) => stage !== "untouched");
  return touched[0]?.stage === "playing" ? touched : saves;
}
function savesOfDeal(asked, seed) {
  const own = saveAt(addressOf(asked, seed));
  if (!own?.problem) return own ? [own] : [];
  return [own, ...findSaves((each) => withoutTake(each) === withoutTake(own.address))];
}

// web/page/hand.mjs
var hand = byId("hand");
var SUIT_ORDER = "CDSH";
var NARROWEST_CARD = 40;
var NARROWEST_STEP = 26;
var LOWEST_ROW = 30;
function showHand(cards, legal, words2) {
  const group = (card) => words2.cards[card].wild ? 4 : SUIT_ORDER.indexOf(suitIn(card));
  const sorted = [...cards].sort((a, b) => group(a) - group(b));
  const added = reconcile(hand, sorted, (card) => html("button", { "data-move": card }, face(card, words2)));
  for (const button of hand.children) {
    const isPlayable = legal.includes(button.dataset.move);
    button.classList.toggle("playable", isPlayable);
    button.setAttribute("aria-description", isPlayable ? "can be played" : "cannot be played now");
  }
  setTabStop(hand.querySelector(":focus") ?? hand.querySelector(".playable") ?? hand.firstChild);
  fitHand();
  added.forEach((button, place) => glide(button, byId("stock"), 50 * place));
}
function setTabStop(stop) {
  for (const button of hand.children) button.tabIndex = button === stop ? 0 : -1;
}
function fitHand() {
  const count = hand.children.length;
  if (!count) return;
  const style = getComputedStyle(hand);
  const [above, side] = [parseFloat(style.paddingTop) + parseFloat(style.paddingBottom), parseFloat(style.paddingLeft)];
  const [width, height] = [hand.offsetWidth - 2 * side, parseFloat(style.maxHeight) - above];
  let card = Math.floor((parseFloat(style.minHeight) - above) / 1.4);
  const narrowest = () => Math.max(NARROWEST_STEP, 0.42 * card);
  const rowStep = () => Math.max(LOWEST_ROW, 0.66 * card);
  const rowsNeeded = () => Math.ceil(count / (1 + Math.floor((width - card) / narrowest())));
  const rowsAllowed = () => 1 + Math.max(Math.floor((height - 1.4 * card) / rowStep()), 0);
  while (card > NARROWEST_CARD && rowsNeeded() > rowsAllowed()) card -= 1;
  const columns = Math.ceil(count / Math.min(rowsNeeded(), rowsAllowed()));
  const step2 = Math.max(Math.min(0.86 * card, (width - card) / Math.max(columns - 1, 1)), narrowest());
  const rows = Math.ceil(count / columns);
  hand.style = `--card: ${card}px; --step: ${step2}px; --row: ${rowStep()}px; --columns: ${columns}; --rows: ${rows}`;
  hand.classList.toggle("stacked", columns < count);
  hand.classList.toggle("scrolling", rowsNeeded() > rowsAllowed());
}
addEventListener("resize", fitHand);
hand.addEventListener("focusin", ({ target }) => target === hand || setTabStop(target));

// web/page/story.mjs
var MOST_NAMED = 3;
function tell(view, words2) {
  const told = turnsIn(view, words2).map((turn, place, turns) => {
    const isWaiting = place === turns.length - 1 && view.decision !== "turn";
    const effects = turn.effect && turn.left && !isWaiting ? effectsOf(turn, words2) : [];
    const text = [...sentencesOf(turn, words2), ...effects].filter(Boolean).join(" ");
    return { seat: turn.seat, isOver: turn.isOver && !isWaiting, text };
  });
  return [{ text: `The pile starts with ${words2.card(view.starter)}.` }, ...told];
}
function turnsIn(view, { options: { players, hand_size, last_card }, cards }) {
  const [turns, sizes, ownDraws] = [[], Array(players).fill(hand_size), [...view.draws]];
  let [answers, penalty, direction] = [0, 0, 1];
  for (const [place, event] of view.events.entries()) {
    const { type, seat, cards: count = 0 } = event;
    if (type === "reshuffle") continue;
    const follows = answers > 0 || type === "suit" || type === "penalty";
    if (!follows && turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], isOver: false, owed: penalty });
    const turn = turns.at(-1);
    turn.events.push({ ...event, isAnswer: answers > 0, drawn: seat === YOU ? ownDraws.splice(0, count) : [] });
    sizes[seat] += count - (type === "play");
    turn.left = sizes[turn.seat];
    turn.isOver ||= type !== "draw" || penalty > 0;
    turn.reshuffled ||= view.events[place - 1]?.type === "reshuffle";
    if (type === "play") {
      const { effect } = cards[event.card];
      penalty = effect.cancels ? 0 : penalty + effect.draw;
      direction *= effect.reverse ? -1 : 1;
      Object.assign(turn, { effect, penalty, direction });
      answers = last_card === "catch" && turn.left === 1 ? players : Number(last_card === "mau" && turn.left <= 1);
    } else if (type === "draw") penalty = 0;
    else answers = type === "pass" && answers ? answers - 1 : 0;
  }
  return turns;
}
function taken(events, words2) {
  const count = events.reduce((total, event) => total + event.cards, 0);
  const names = events.flatMap(({ drawn }) => drawn.map((card) => words2.card(card)));
  if (!names.length) return cardCount(count);
  return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
}
function sentencesOf({ seat, events, owed, reshuffled }, words2) {
  const draws = events.filter(({ type }) => type === "draw");
  const [acts, asides] = [[], [reshuffled && "The discards were shuffled into a new stock."]];
  if (draws.length && owed) {
    const forgiven = owed > draws[0].cards ? ` (${owed - draws[0].cards} more could not be drawn)` : "";
    acts.push(`took the penalty, ${taken(draws, words2)}${forgiven},`, "lost the turn");
  } else if (draws.length) acts.push(`drew ${taken(draws, words2)}`);
  for (const event of events) {
    const { type, isAnswer } = event;
    if (type === "play") acts.push(`played ${words2.card(event.card)}`);
    if (type === "suit") acts.push(`named ${words2.suits[event.suit]}`);
    if (type === "call") acts.push(`called “${words2.call}”`);
    if (type === "pass" && event.seat === seat) acts.push(isAnswer ? "stayed silent" : "passed");
    if (type === "catch") asides.push(`${words2.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${words2.seats[seat]} drew ${taken([event], words2)} for not calling.`);
  }
  return [`${words2.seats[seat]} ${allOf(acts)}.`, ...asides];
}
function effectsOf({ seat, effect: { cancels, skip, reverse }, owed, penalty, direction }, { seats }) {
  const players = seats.length;
  const nextIs = () => `${seats[seat = (seat + direction + players) % players]} ${seat === YOU ? "are" : "is"}`;
  return [
    reverse && players > 2 && `Play reverses, and now runs ${direction < 0 ? "anti" : ""}clockwise.`,
    (skip || reverse && players === 2) && `${nextIs()} skipped${skip ? "" : " by the reverse"}.`,
    cancels && owed && "That cancels the penalty.",
    penalty && `${nextIs()} to draw ${cardCount(penalty)}.`
  ];
}

// web/page/table.mjs
var MOST_BACKS = 12;
var DISCARDS_SHOWN = 3;
function clearTable() {
  for (const id of ["hand", "discards", "log"]) fill(id);
}
function showTable(game2, words2) {
  const view = game2.view(YOU);
  const legal = game2.player === YOU ? game2.legalMoves() : [];
  clearHint();
  byId("table").dataset.state = game2.result ? "over" : legal.length ? "yours" : "theirs";
  showSeats(game2, view, words2);
  showDiscards(view, words2);
  showHand(view.hand, legal, words2);
  showSuit(game2, view, words2);
  showStock(view, legal);
  showButtons(game2, view, legal, words2);
  showSuitButtons(view, legal, words2);
  showLog(view, words2);
  say(prompt(game2, view, legal, words2));
}
function say(text, tone = "") {
  Object.assign(byId("prompt"), { textContent: text, className: tone });
}
function showSeats(game2, view, words2) {
  const [yours, ...others] = view.hand_sizes.map((size, seat) => {
    const score = words2.options.target !== null && html("b", view.scores[seat], html("span.unit", " pts"));
    const lines = [html("span", words2.seats[seat]), score, html(size === 1 ? "small.last" : "small", cardCount(size))];
    return html(seat === game2.player && !game2.result ? "div.plate.to-act" : "div.plate", lines);
  });
  const opponents = others.map((plate, place) => html("li", fan(view.hand_sizes[place + 1]), plate));
  fill("you", yours);
  fill("opponents", opponents);
}
function fan(size) {
  const length = Math.min(size, MOST_BACKS);
  const place = (index) => (2 * index - length + 1) / Math.max(length - 1, 6);
  const back = (_, index) => html("span.back", { style: `--place: ${place(index)}` });
  return html("div.fan", Array.from({ length }, back));
}
function showDiscards(view, words2) {
  const pile = byId("discards");
  const place = view.events.findLastIndex((event) => event.type === "play");
  if (pile.lastChild?.dataset.place === String(place)) return;
  const seat = view.events[place]?.seat;
  const giver = seat === YOU ? byId("ghost") ?? controlFor(view.top) : byId("opponents").children[seat - 1];
  const card = face(view.top, words2);
  card.dataset.place = place;
  card.style.setProperty("--tilt", `${place < 0 ? 0 : place * 7 % 17 - 8}deg`);
  pile.append(card);
  if (pile.children.length > DISCARDS_SHOWN) pile.firstChild.remove();
  pile.setAttribute("aria-label", `Top card: ${words2.spoken(view.top)}`);
  glide(card, giver ?? byId("stock"));
}
function showSuit(game2, view, words2) {
  const badge = byId("suit");
  const isWild = words2.cards[view.top].wild;
  const isOpen = isWild && view.decision !== "turn";
  const [emblem2, name] = [words2.emblem(view.suit), words2.suits[view.suit]];
  badge.replaceChildren(icon(isOpen ? "joker" : emblem2));
  badge.className = `${isOpen ? "joker" : emblem2}${isWild ? " named" : ""}`;
  badge.setAttribute("aria-label", `Suit in play: ${isOpen ? "not named yet" : name}`);
  fill("suit-name", isOpen ? "Wild" : name);
  const direction = byId("direction");
  direction.toggleAttribute("hidden", view.scores.length === 2);
  direction.classList.toggle("reversed", game2.direction < 0);
  direction.setAttribute("aria-label", game2.direction < 0 ? "Play runs anticlockwise" : "Play runs clockwise");
}
function showStock({ stock_size: size }, legal) {
  const stock = byId("stock");
  stock.classList.toggle("playable", legal.includes("draw"));
  stock.classList.toggle("empty", size === 0);
  stock.setAttribute("aria-label", `Stock: ${cardCount(size)}`);
  fill("stock-size", size);
}
function showButtons(game2, view, legal, words2) {
  const label = (id, text) => byId(id).firstChild.textContent = text;
  const isAsked = legal.includes("call") || legal.includes("catch");
  for (const move of ["draw", "pass"]) {
    byId(move).classList.toggle("idle", !legal.includes(move));
    byId(move).classList.toggle("main", legal.length === 1 && legal[0] === move);
  }
  for (const id of ["draw", "stock"]) byId(id).toggleAttribute("data-repeats", `${legal}` === "draw" && !game2.penalty);
  byId("hint").classList.toggle("idle", !legal.length);
  for (const move of ["call", "catch"]) byId(move).hidden = !legal.includes(move);
  for (const id of ["pass", "hint"]) byId(id).hidden = Boolean(game2.result);
  for (const id of ["open-result", "carry-on"]) byId(id).hidden = !game2.result;
  byId("draw").hidden = isAsked || Boolean(game2.result);
  label("draw", legal.length && game2.penalty ? `Draw ${game2.penalty}` : "Draw");
  label("pass", isAsked ? DECLINES[view.decision] : "Pass");
  label("call", `${words2.call}!`);
  for (const id of ["carry-on", "go-on"]) label(id, game2.done ? "Play again" : "Next hand");
}
function showSuitButtons({ decision, hand: hand2 }, legal, words2) {
  byId("suits").hidden = decision !== "suit" || !legal.length;
  const buttons = Object.entries(words2.suits).map(([suit, name], place) => {
    const held = cardCount(hand2.filter((card) => suitIn(card) === suit && !words2.cards[card].wild).length);
    const emblem2 = words2.emblem(suit);
    const picture = html("span", { role: "img", "aria-label": `${name}: you hold` }, icon(emblem2));
    const content = [picture, html("span", held), html("kbd", { "aria-hidden": true }, place + 1)];
    return html(`button.${emblem2}`, { "data-move": SUIT_MOVES[suit], "aria-keyshortcuts": place + 1 }, content);
  });
  fill("suits", buttons);
}
function showLog(view, words2) {
  const [log, turns] = [byId("log"), tell(view, words2)];
  const last = turns.findLastIndex(({ seat, isOver }) => seat === YOU && isOver);
  const keys = turns.map(({ text }, place) => `${place} ${text}`).slice(Math.max(last, 0));
  reconcile(log, keys, (key) => html("p", turns[parseInt(key)].text));
  log.scrollTop = log.scrollHeight;
}
function showHint({ move, moves, reason, chanceOf, winChance }, decision) {
  clearHint();
  controlFor(move).classList.add("hinted");
  const firsts = moves.filter((each) => each === moves.find((other) => other.move === each.move));
  for (const each of winChance !== null && firsts.length > 1 ? firsts : []) {
    controlFor(each.move).append(html("span.odds", { "aria-hidden": true }, percent(each.winChance)));
  }
  const listed = moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : firsts;
  const label = (each) => each.move === "pass" && DECLINES[decision] || capitalised(each.name);
  const line = (each) => html("li", `${label(each)} `, html("b", percent(each.winChance)));
  fill("reason", reason);
  fill("chances-title", `Your chance of winning the ${chanceOf}:`);
  fill("chances-list", winChance !== null && listed.map(line));
  byId("chances").hidden = winChance === null;
  byId("advice").hidden = false;
  byId("advice").scrollTop = 0;
}
function clearHint() {
  for (const node of all(".odds")) node.remove();
  for (const node of all(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}

// web/page/main.mjs
var bots = await loadBots(CHOICES.level);
var { pace } = readAddress(location.search);
var game;
var settings;
var words;
var timer;
var address = () => addressOf(settings, game.seed);
var freshSeed = () => Math.floor(Math.random() * 1e9);
function playOn() {
  clearTimeout(timer);
  if (game.result || game.player === YOU || isDialogOpen()) return;
  const { move } = bots[settings.level].choose(game.view());
  timer = setTimeout(() => makeMove(move), move === "draw" ? pace / 2 : pace);
}
function giveHint() {
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  const view = game.view(YOU);
  const analysis = bots.hard.analyse(view, { names: words.seats });
  showHint(analysis, view.decision);
  say(`Hint: ${words.move(analysis, view.decision)}.`, "hinting");
  focusOn(controlFor(analysis.move));
}
function tryMove(move) {
  if (game.player !== YOU || !game.legalMoves().includes(move)) return say(refusal(move, game, words), "refusing");
  makeMove(move);
  restFocus();
}
function makeMove(move) {
  game.apply(move);
  carryOn();
}
function carryOn() {
  const { target } = words.options;
  const stage = target ? `Hand ${game.handNumber + 1}, to ${target}` : "One hand";
  fill("summary", [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · "));
  if (!save(address(), game)) saveApart();
  showTable(game, words);
  playOn();
  if (game.result) timer = setTimeout(openResult, pace);
}
function saveApart() {
  settings = withFreeTake(settings, game.seed);
  showAddress("replaceState");
  notify("Another tab changed the saved game, so this one goes on under an address of its own.");
  save(address(), game);
}
function openResult() {
  if (game.result && !isDialogOpen()) showResult(game, words, bots.hard);
}
function showAddress(remember) {
  const paced = new URLSearchParams(location.search).has("pace") ? `&pace=${pace}` : "";
  history[remember](null, "", `?${address()}${paced}`);
}
function start(newSettings, newGame, remember) {
  [settings, game] = [newSettings, newGame];
  const { rules } = game.view();
  words = new Words(describeRules(rules));
  showAddress(remember);
  if (bots.hard.untrained(rules).length) notify("This bot was not trained on these rules.");
  for (const dialog of all("dialog")) dialog.close();
  clearTable();
  carryOn();
}
function deal(chosen, seed = freshSeed()) {
  clearNotices();
  start(withFreeTake({ ...chosen, take: null }, seed), new Game(rulesOf(chosen), seed), "pushState");
  restFocus();
}
function goOn() {
  if (game.done) return deal(settings);
  byId("result").close();
  game.nextHand();
  clearTable();
  carryOn();
  restFocus();
}
function openAddress() {
  clearNotices();
  const { settings: asked, seed, namesAGame, unused } = readAddress(location.search);
  unused.forEach(notify);
  const saves = seed === null ? latestSaves(namesAGame && asked) : savesOfDeal(asked, seed);
  if (saves[0]?.problem) {
    notify(`The saved game could not be opened (${saves[0].problem}). It is kept as it is, and this is another game.`);
  }
  const resumed = saves.find((saved) => saved.game);
  if (resumed) return start(readAddress(resumed.address).settings, resumed.game, "replaceState");
  const fresh = new Game(rulesOf(asked), seed ?? freshSeed());
  start(withFreeTake(asked, fresh.seed), fresh, "replaceState");
}
function catchUp() {
  const other = saveAt(address())?.game;
  if (!document.hidden && other && continues(other, game) && !continues(game, other)) openAddress();
}
function openSettings() {
  showSettings(settings);
  byId("settings").showModal();
  playOn();
}
function openRules(shown) {
  showRules(gameNamed(shown.rules).title, rulesOf(shown));
  playOn();
}
var BUTTONS = {
  stock: () => tryMove("draw"),
  hint: giveHint,
  "open-rules": () => openRules(settings),
  "chosen-rules": () => openRules(chosenSettings),
  "open-settings": openSettings,
  deal: () => deal(chosenSettings),
  "open-result": openResult,
  "carry-on": goOn,
  "go-on": goOn,
  "same-deal": () => deal(settings, game.seed),
  dismiss: clearNotices
};
debouncePresses();
listenToKeys();
listenToDrags(tryMove);
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) tryMove(button.dataset.move);
  else if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  else BUTTONS[button?.id]?.();
});
for (const dialog of all("dialog")) dialog.addEventListener("close", playOn);
addEventListener("popstate", openAddress);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
openAddress();

// web/bot/bot.mjs
var { ACTION_NAMES, Game, ViewError, describeRules, legalMoves, loadBot, observe } = bot;

// web/page/dom.mjs
var byId = (id) => document.getElementById(id);
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}
var html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
var svg = (tag, attributes = {}, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
var icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}` }));
function glide(node, origin, delay = 0) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const end = node.getBoundingClientRect();
  const x = origin.x + origin.width / 2 - end.x - end.width / 2;
  const y = origin.y + origin.height / 2 - end.y - end.height / 2;
  const timing = { duration: 320, delay, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)", fill: "backwards" };
  node.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, timing);
}
var controlFor = (move) => document.querySelector(`[data-move="${move}"]`);
function notify(text) {
  const lines = byId("notice-text");
  if (![...lines.children].some((line) => line.textContent === text)) lines.append(html("p", {}, text));
  byId("notice").hidden = false;
}
function clearNotices() {
  byId("notice-text").replaceChildren();
  byId("notice").hidden = true;
}

// web/page/offered.mjs
var { GAMES, USUAL, POLICY_BYTES } = offered;

// web/page/download.mjs
var PATIENCE_MS = 2e4;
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
  byId("loading-text").textContent = text;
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
    timer2 = setTimeout(() => control.abort(), PATIENCE_MS);
  };
  try {
    wait();
    const response = await fetch(address2, { signal: control.signal, cache: "no-cache" });
    if (!response.ok) throw new Error(`the server answered ${response.status} for ${address2}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part, size = 0; !(part = await reader.read()).done; wait()) {
      parts.push(part.value);
      byId("progress").value = Math.min((size += part.value.length) / POLICY_BYTES, 1);
      byId("loading-text").textContent = `Loading the bot: ${Math.round(100 * byId("progress").value)}%`;
    }
    return await new Blob(parts).arrayBuffer();
  } finally {
    clearTimeout(timer2);
  }
}

// web/page/drag.mjs
var SLACK = 10;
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
  return document.body.appendChild(
    html("div", { id: "ghost", "aria-hidden": true, style }, button.firstChild.cloneNode(true))
  );
}

// web/page/debounce.mjs
var ECHO_MS = 450;
var ECHO_PIXELS = 24;
function ignoreEchoes() {
  let last = null;
  function swallow(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  function onClick(event) {
    if (!event.detail) return;
    const { clientX: x, clientY: y, timeStamp: time } = event;
    const button = event.target.closest("button");
    const isEcho = last && Math.hypot(x - last.x, y - last.y) < ECHO_PIXELS && time - last.time < ECHO_MS;
    if (isEcho && !(button === last.button && button.hasAttribute("data-repeats"))) swallow(event);
    else last = button && { button, x, y, time };
  }
  addEventListener("click", onClick, true);
  addEventListener("keydown", (event) => event.repeat && /^(Enter|Escape|.)$/.test(event.key) && swallow(event), true);
}

// web/page/words.mjs
var YOU = 0;
var SUIT_MOVES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
var DECLINES = { call: "Stay silent", catch: "Let it go" };
var RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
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
    return this.isSpanish || card === "JK" ? this.cards[card].name : `${this.rank(card)} of ${this.suits[suitIn(card)]}`;
  }
  rank(card) {
    if (this.isSpanish || card === "JK") return this.cards[card].name.split(" ")[0];
    return RANK_WORDS[rankIn(card)] ?? rankIn(card);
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
  deed({ move, name }, decision) {
    if (move === "pass") return (DECLINES[decision] ?? move).toLowerCase();
    if (move in this.cards) return `play ${move === "JK" ? "the " : ""}${name}`;
    return Object.values(SUIT_MOVES).includes(move) ? `name ${name}` : name;
  }
};

// web/page/settings.mjs
var CHOICES = {
  rules: GAMES.map((game2) => game2.name),
  level: ["easy", "medium", "hard"],
  players: ["2", "3", "4", "5", "6", "7"],
  target: ["none", "100", "200"],
  draw: ["until", "one"],
  when: ["stuck", "choice"],
  actions: ["off", "J", "Q"]
};
var USUAL_PACE = 850;
var OTHER_PEOPLES = /^(utm_.*|fbclid|gclid|ref)$/;
var plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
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
  const rules = {
    ...gameNamed(name).rules,
    players: Number(players),
    target: target === "none" ? null : Number(target)
  };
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
  const given = [...new URLSearchParams(search)].filter(([key]) => !OTHER_PEOPLES.test(key));
  const seen = /* @__PURE__ */ new Set();
  for (const [key, value] of given.sort(([a], [b]) => (plain(b) === "rules") - (plain(a) === "rules"))) {
    const name = plain(key);
    const problem = seen.has(name) ? "it is given twice" : use(read, name, value);
    seen.add(name);
    if (problem) read.unused.push(`“${`${key}=${value}`.slice(0, 60)}” in the address was not used: ${problem}.`);
  }
  return read;
}
function use(read, name, value) {
  const number = digits(value);
  if (name === "pace") {
    if (number === null || number > 6e4) return "it should be milliseconds, up to 60,000";
    read.pace = Number(number);
    return null;
  }
  if (name === "take") {
    if (number === null) return "it should be a whole number";
    read.settings.take = number;
    return null;
  }
  if (name !== "seed" && !Object.hasOwn(CHOICES, name)) return "there is no such setting";
  read.namesAGame = true;
  if (name === "seed") {
    if (number === null || !arePlayable(read.settings, number)) return "a seed is a whole number below 2^63";
    read.seed = String(BigInt(number));
    return null;
  }
  const choice = name === "target" && number ? String(Number(number)) : CHOICES[name].find((each) => plain(each) === plain(value));
  if (!choice) return `it should be ${name === "rules" ? "one of those under New game" : eitherOf(CHOICES[name])}`;
  const settings2 = name === "rules" ? settingsOf(choice) : { ...read.settings, [name]: choice };
  if (read.settings[name] === null || !arePlayable(settings2))
    return `${gameNamed(settings2.rules).title} cannot be played so`;
  read.settings = settings2;
  return null;
}

// web/page/form.mjs
var form = byId("settings").querySelector("form");
var chosen;
byId("game").append(...GAMES.map(({ name, title }) => html("option", { value: name }, title)));
form.addEventListener("change", ({ target: { name, value } }) => {
  showSettings(name === "rules" ? settingsOf(value, chosen.level) : { ...chosen, [name]: value });
});
var chosenSettings = () => chosen;
function showSettings(settings2) {
  chosen = settings2;
  byId("game").value = settings2.rules;
  byId("game-note").textContent = gameNamed(settings2.rules).description;
  const other = byId("other-target");
  other.hidden = CHOICES.target.includes(settings2.target);
  other.firstChild.value = other.hidden ? "" : settings2.target;
  other.lastChild.textContent = `To ${settings2.target}`;
  for (const input of form.querySelectorAll("input")) {
    const { name, value } = input;
    input.closest("fieldset").hidden = settings2[name] === null;
    input.checked = settings2[name] === value;
    input.disabled = name === "players" && !arePlayable({ ...settings2, players: value });
  }
}
function showRules(title, rules) {
  const parts = Object.entries(describeRules(rules).words);
  byId("rules-title").textContent = `The rules: ${title}`;
  byId("rules-text").replaceChildren(
    ...parts.flatMap(([heading, text]) => [html("h3", {}, heading), html("p", {}, text)])
  );
  byId("rules").showModal();
  byId("rules").firstElementChild.scrollTop = 0;
}

// web/page/hint.mjs
function showHint({ move, moves, reason, chanceOf, winChance }, decision) {
  clearHint();
  controlFor(move).classList.add("hinted");
  const shown = moves.filter(
    (each, place) => winChance !== null && moves.findIndex((other) => other.move === each.move) === place
  );
  for (const each of shown.length > 1 ? shown : []) {
    controlFor(each.move).append(html("span", { class: "odds", "aria-hidden": true }, percent(each.winChance)));
  }
  const listed = shown.length && moves.every((each) => each.naming) ? moves.filter((each) => each.move === move) : shown;
  const chances = listed.map(
    (each) => html(
      "li",
      {},
      `${each.move === "pass" && DECLINES[decision] || capitalised(each.name)} `,
      html("b", {}, percent(each.winChance))
    )
  );
  byId("reason").textContent = reason;
  byId("chances").hidden = !shown.length;
  byId("chances-title").textContent = `Your chance of winning the ${chanceOf}:`;
  byId("chances-list").replaceChildren(...chances);
  byId("advice").hidden = false;
  byId("advice").scrollTop = 0;
}
function clearHint() {
  for (const node of document.querySelectorAll(".odds")) node.remove();
  for (const node of document.querySelectorAll(".hinted")) node.classList.remove("hinted");
  byId("advice").hidden = true;
}

// web/page/keys.mjs
var STEPS = { ArrowLeft: -1, ArrowRight: 1 };
var keysInUse = false;
function listenToKeys() {
  addEventListener("pointerdown", () => keysInUse = false);
  addEventListener("keydown", (event) => {
    keysInUse = true;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    const hasKey = (button2) => button2.getAttribute("aria-keyshortcuts") === event.key.toUpperCase() && button2.offsetParent;
    const button = [...document.querySelectorAll("button")].find(hasKey);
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
  if (move === "pass")
    return `You may pass only ${words2.options.max_draws ? "after drawing, or " : ""}if you can neither play nor draw.`;
  if (hasDrawnAll(view, words2)) return `You may draw only ${cardCount(words2.options.max_draws)} in a turn.`;
  const hasSource = view.stock_size || words2.options.reshuffle && !words2.options.voluntary_draw && !game2.legalMoves().includes("pass");
  return hasSource ? "You may draw only if you cannot play." : "There is nothing left to draw.";
}
function cardRefusal(card, view, words2) {
  const { cards, options } = words2;
  const { top, penalty } = view;
  const name = card === "JK" ? "The joker" : capitalised(words2.card(card));
  if (penalty) {
    const answers = Object.keys(cards).filter(
      (each) => each !== top && rankIn(each) === rankIn(top) && !cards[each].wild && (cards[each].effect.stacks || cards[each].effect.cancels)
    );
    if (!answers.includes(card) && !(card === top && cards[top].effect.stacks && !cards[top].wild)) {
      return answers.length ? `Only ${words2.anyOfRank(top)} can answer this penalty.` : "No card can answer this penalty.";
    }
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
var pairs = (...heights) => heights.flatMap((y) => [
  [37, y],
  [63, y]
]);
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
var upsideDown = (x, y) => ({ transform: `rotate(180 ${x} ${y})` });
var SPANISH_INDEXES = { A: "1", 10: "10", J: "11", Q: "12" };
var SPANISH_COURTS = { 10: "J", J: "knight", Q: "K" };
var AROUND = [
  [50, 35],
  [82, 70],
  [18, 70],
  [50, 105]
];
var outline = { class: "gilt", fill: "none", stroke: "currentColor", "stroke-width": 1.5 };
var indexOf = (card, words2) => words2.isSpanish && SPANISH_INDEXES[rankIn(card)] || rankIn(card);
var colourOf = (card, words2) => card === "JK" ? "joker" : words2.emblem(suitIn(card));
function middle(card, words2) {
  const [rank, suit] = [rankIn(card), colourOf(card, words2)];
  if (words2.cards[card].wild) return wildMiddle(card, words2);
  const court = words2.isSpanish ? SPANISH_COURTS[rank] : "JQK".includes(rank) && rank;
  if (court) {
    const frame = svg("rect", { x: 28, y: 27, width: 44, height: 86, rx: 5, ...outline, fill: "#f8edcb" });
    return [frame, emblem(court, 50, 53, 33, { class: "gilt" }), emblem(suit, 50, 89, 27)];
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
    card === "JK" ? emblem("J", 50, 68, 32) : svg("text", { class: "index", x: 50, y: 70 + size / 3, "font-size": size }, index),
    ...suits.map((suit, place) => emblem(words2.emblem(suit), ...AROUND[place], 12, { class: "gilt" }))
  ];
}
function corner(card, words2, attributes) {
  if (card === "JK") return svg("g", attributes, emblem("joker", 15, 19, 23));
  const text = indexOf(card, words2);
  const squeezed = text.length > 1 && { textLength: 22, lengthAdjust: "spacingAndGlyphs" };
  const index = svg("text", { class: "index", x: 15, y: 27, "font-size": 27, ...squeezed }, text);
  return svg("g", attributes, index, emblem(colourOf(card, words2), 15, 41, 17));
}
function signOf({ draw, cancels, skip, reverse }) {
  if (draw) return svg("text", { class: "index", x: 14, y: 70, "font-size": draw > 9 ? 14 : 18 }, `+${draw}`);
  const name = reverse && "reverse" || skip && "skip" || cancels && "shield";
  return name ? emblem(name, 15, 64, 19) : "";
}
function face(card, words2) {
  const { wild, effect } = words2.cards[card];
  return svg(
    "svg",
    {
      class: `face ${colourOf(card, words2)}${wild ? " wild" : ""}`,
      viewBox: "0 0 100 140",
      role: "img",
      "aria-label": words2.spoken(card)
    },
    ...middle(card, words2),
    corner(card, words2, {}),
    corner(card, words2, upsideDown(50, 70)),
    signOf(effect)
  );
}
function chip(card, words2) {
  const attributes = { class: `chip ${colourOf(card, words2)}`, role: "img", "aria-label": words2.spoken(card) };
  return html("span", attributes, card === "JK" ? "" : indexOf(card, words2), icon(colourOf(card, words2)));
}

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
function showResult(game2, words2, bot2) {
  const { ending, hands, points, winners } = game2.result;
  const rows = hands.map(
    (hand2, seat) => html(
      "tr",
      winners.includes(seat) ? { class: "winner" } : {},
      html("th", { scope: "row" }, words2.seats[seat]),
      html("td", {}, ...hand2.length ? hand2.map((card) => chip(card, words2)) : ["went out"]),
      html("td", {}, points[seat] ? `+${points[seat]}` : "0"),
      html("td", {}, game2.scores[seat])
    )
  );
  const record = game2.record();
  byId("result-title").textContent = verdict(game2, words2);
  byId("result-note").textContent = ENDINGS[ending] + SCORING[words2.options.scoring];
  byId("result-rows").replaceChildren(...rows);
  byId("record").href = `data:application/json,${encodeURIComponent(JSON.stringify(record))}`;
  byId("same-deal").hidden = !game2.done;
  byId("review").replaceChildren(html("p", {}, "Looking at your decisions…"));
  byId("review").setAttribute("aria-busy", true);
  byId("result").showModal();
  byId("result").firstElementChild.scrollTop = 0;
  byId(game2.done ? "close-result" : "go-on").focus({ preventScroll: true });
  const options = { hand: game2.handNumber, most: DECISIONS_SHOWN, names: words2.seats };
  const review = () => bot2.knowsChances ? reviewed(bot2.review(record, YOU, options), words2) : [html("p", {}, NO_CHANCES)];
  requestAnimationFrame(
    () => setTimeout(() => {
      byId("review").replaceChildren(...review());
      byId("review").removeAttribute("aria-busy");
    })
  );
}
var NO_CHANCES = "This bot was trained for points, so it has no chances of winning to review your decisions by.";
function reviewed({ choices, decisions, chanceOf }, words2) {
  if (!choices) return [html("p", {}, "You had no choice to make in this hand.")];
  const among = choices === 1 ? "your one choice" : `your ${choices} choices`;
  if (!decisions.length) return [html("p", {}, `Well played: the bot finds nothing clearly better than ${among}.`)];
  const intro = `Of ${among}, ${decisions.length > 1 ? "these" : "this"} cost most. Chances are of winning the ${chanceOf}.`;
  return [html("p", {}, intro), html("ol", {}, ...decisions.map((decision) => costly(decision, words2)))];
}
function costly({ view, played, best, reason }, words2) {
  const named = words2.cards[view.top].wild && view.decision === "turn" ? `, ${words2.suits[view.suit]} named` : "";
  const held = view.hand.map((card) => chip(card, words2));
  const line = (kind, label, move) => html("p", { class: kind }, `${label}: ${words2.deed(move, view.decision)} `, html("b", {}, percent(move.winChance)));
  return html(
    "li",
    {},
    html("p", {}, "On ", chip(view.top, words2), `${named}, you held `, ...held.length ? held : ["nothing"]),
    line("made", "You chose", played),
    line("better", "Better", best),
    html("p", {}, capitalised(reason))
  );
}

// crazy_eights/export/built/constants.mjs
var PAGE_SAVE_VERSION = 1;

// web/page/saves.mjs
var PREFIX = `crazy-eights ${location.pathname.replace(/index\.html$/, "")}?`;
var SPARES_KEPT = 30;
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
  const text = JSON.stringify({
    version: PAGE_SAVE_VERSION,
    at: Date.now(),
    record: game2.record(),
    waits: Boolean(game2.result)
    // a hand's result is still shown
  });
  try {
    const before = localStorage.getItem(PREFIX + address2);
    if (before === null) removeOldSpares();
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
function removeOldSpares() {
  const saves = findSaves();
  for (const spare of ["finished", "untouched"]) {
    const old = saves.filter(({ stage }) => stage === spare).slice(SPARES_KEPT - 1);
    for (const { address: address2 } of old) localStorage.removeItem(PREFIX + address2);
  }
}

// web/page/hand.mjs
var hand = byId("hand");
var SUIT_ORDER = "CDSH";
var NARROWEST_CARD = 40;
var NARROWEST_STEP = 26;
var LOWEST_ROW = 30;
function clearHand() {
  hand.replaceChildren();
}
function showHand(cards, legal, words2) {
  const group = (card) => words2.cards[card].wild ? 4 : SUIT_ORDER.indexOf(suitIn(card));
  const spare = [...hand.children];
  const buttons = [...cards].sort((a, b) => group(a) - group(b)).map((card) => {
    const place = spare.findIndex((button) => button.dataset.move === card);
    if (place >= 0) return spare.splice(place, 1)[0];
    return html("button", { "data-move": card }, face(card, words2));
  });
  for (const button of spare) button.remove();
  const fresh = buttons.filter((button) => !button.isConnected);
  buttons.forEach((button, place) => {
    if (!button.isConnected) hand.insertBefore(button, hand.children[place] ?? null);
    const isPlayable = legal.includes(button.dataset.move);
    button.classList.toggle("playable", isPlayable);
    button.setAttribute("aria-description", isPlayable ? "can be played" : "cannot be played now");
  });
  setTabStop(hand.querySelector(":focus") ?? hand.querySelector(".playable") ?? hand.firstChild);
  fitHand();
  fresh.forEach((button, place) => glide(button, byId("stock").getBoundingClientRect(), 50 * place));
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
  for (const [name, size] of Object.entries({ card, step: step2, row: rowStep() }))
    hand.style.setProperty(`--${name}`, `${size}px`);
  hand.style.setProperty("--columns", columns);
  hand.style.setProperty("--rows", Math.ceil(count / columns));
  hand.classList.toggle("stacked", columns < count);
  hand.classList.toggle("scrolling", rowsNeeded() > rowsAllowed());
}
addEventListener("resize", fitHand);
hand.addEventListener("focusin", ({ target }) => target === hand || setTabStop(target));

// web/page/story.mjs
var MOST_NAMED = 3;
function tell(view, words2) {
  const course = { direction: 1, penalty: 0, ownDraws: [...view.draws] };
  const turns = turnsIn(view, words2);
  const told = turns.map(({ seat, events, isOver, left }, place) => {
    const card = events.find(({ type }) => type === "play")?.card;
    const isWaiting = place === turns.length - 1 && view.decision !== "turn";
    const sentences = sentencesOf(seat, events, course, words2);
    if (card && left && !isWaiting) sentences.push(...effectsOf(seat, card, course, words2));
    return { seat, isOver: isOver && !isWaiting, text: sentences.join(" ") };
  });
  return [{ text: `The pile starts with ${words2.card(view.starter)}.` }, ...told];
}
function turnsIn(view, { options, cards }) {
  const { players, hand_size, last_card } = options;
  const sizes = view.hand_sizes.map(() => hand_size);
  const turns = [];
  let [answers, owes, reshuffled] = [0, false, false];
  for (const event of view.events) {
    const { type, seat } = event;
    if (type === "reshuffle") {
      reshuffled = true;
      continue;
    }
    const follows = answers > 0 || type === "suit" || type === "penalty";
    if (!follows && turns.at(-1)?.isOver !== false) turns.push({ seat, events: [], isOver: false });
    const turn = turns.at(-1);
    turn.events.push({ ...event, reshuffled, isAnswer: answers > 0, isOwed: type === "draw" && owes });
    sizes[seat] += (event.cards ?? 0) - (type === "play");
    turn.left = sizes[turn.seat];
    turn.isOver ||= type !== "draw" || owes;
    reshuffled = false;
    if (type === "play") {
      const { draw, cancels } = cards[event.card].effect;
      owes = !cancels && (owes || draw > 0);
      answers = last_card === "catch" && turn.left === 1 ? players : Number(last_card === "mau" && turn.left <= 1);
    } else if (type === "draw") owes = false;
    else answers = type === "pass" && answers ? answers - 1 : 0;
  }
  return turns;
}
function sentencesOf(seat, events, course, words2) {
  const taken = (chosen2) => {
    const count = chosen2.reduce((total, event) => total + event.cards, 0);
    const cards = seat === YOU ? course.ownDraws.splice(0, count) : [];
    if (!cards.length) return cardCount(count);
    const names = cards.map((card) => words2.card(card));
    return count > MOST_NAMED ? `${count} cards (last ${names.at(-1)})` : allOf(names);
  };
  const draws = events.filter(({ type }) => type === "draw");
  const deeds = [];
  if (draws[0]?.isOwed) {
    const forgiven = course.penalty - draws[0].cards;
    deeds.push(
      `took the penalty, ${taken(draws)}${forgiven ? ` (${forgiven} more could not be drawn)` : ""},`,
      "lost the turn"
    );
    course.penalty = 0;
  } else if (draws.length) deeds.push(`drew ${taken(draws)}`);
  const asides = events.some((event) => event.reshuffled) ? ["The discards were shuffled into a new stock."] : [];
  for (const event of events) {
    const { type, isAnswer } = event;
    if (type === "play") deeds.push(`played ${words2.card(event.card)}`);
    if (type === "suit") deeds.push(`named ${words2.suits[event.suit]}`);
    if (type === "call") deeds.push(`called “${words2.call}”`);
    if (type === "pass" && event.seat === seat) deeds.push(isAnswer ? "stayed silent" : "passed");
    if (type === "catch") asides.push(`${words2.seats[event.seat]} caught it.`);
    if (type === "penalty") asides.push(`${words2.seats[seat]} drew ${taken([event])} for not calling.`);
  }
  return [`${words2.seats[seat]} ${allOf(deeds)}.`, ...asides];
}
function effectsOf(seat, card, course, { cards, seats, options: { players } }) {
  const { draw, cancels, skip, reverse } = cards[card].effect;
  const sentences = [];
  const step2 = () => seat = (seat + course.direction + players) % players;
  const is = (each) => `${seats[each]} ${each === YOU ? "are" : "is"}`;
  if (reverse) course.direction *= -1;
  if (reverse && players > 2)
    sentences.push(`Play reverses, and now runs ${course.direction < 0 ? "anti" : ""}clockwise.`);
  if (skip || reverse && players === 2) sentences.push(`${is(step2())} skipped${skip ? "" : " by the reverse"}.`);
  if (cancels && course.penalty) sentences.push("That cancels the penalty.");
  course.penalty = cancels ? 0 : course.penalty + draw;
  if (course.penalty) sentences.push(`${is(step2())} to draw ${cardCount(course.penalty)}.`);
  return sentences;
}

// web/page/log.mjs
function showLog(view, words2) {
  const turns = tell(view, words2);
  const start2 = Math.max(
    turns.findLastIndex((turn) => turn.seat === YOU && turn.isOver),
    0
  );
  const list = byId("log");
  const kept = new Map([...list.children].map((line) => [line.dataset.key, line]));
  const lines = turns.slice(start2).map((turn, place) => {
    const key = `${start2 + place} ${turn.text}`;
    return kept.get(key) ?? html("p", { "data-key": key }, turn.text);
  });
  for (const line of kept.values()) if (!lines.includes(line)) line.remove();
  lines.forEach((line, place) => line.isConnected || list.insertBefore(line, list.children[place] ?? null));
  list.scrollTop = list.scrollHeight;
}

// web/page/scene.mjs
var MOST_BACKS = 12;
var DISCARDS_SHOWN = 3;
function clearTable() {
  clearHand();
  byId("discards").replaceChildren();
  byId("log").replaceChildren();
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
  const [yours, ...others] = view.hand_sizes.map(
    (size, seat) => html(
      "div",
      { class: seat === game2.player && !game2.result ? "plate to-act" : "plate" },
      html("span", {}, words2.seats[seat]),
      words2.options.target ? html("b", {}, view.scores[seat], html("span", { class: "unit" }, " pts")) : "",
      html("small", size === 1 ? { class: "last" } : {}, cardCount(size))
    )
  );
  byId("you").replaceChildren(yours);
  byId("opponents").replaceChildren(
    ...others.map((plate, place) => html("li", {}, fan(view.hand_sizes[place + 1]), plate))
  );
}
function fan(size) {
  const count = Math.min(size, MOST_BACKS);
  const place = (index) => (2 * index - count + 1) / Math.max(count - 1, 6);
  const backs = Array.from(
    { length: count },
    (_, index) => html("span", { class: "back", style: `--place: ${place(index)}` })
  );
  return html("div", { class: "fan" }, ...backs);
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
  glide(card, (giver ?? byId("stock")).getBoundingClientRect());
}
function showSuit(game2, view, words2) {
  const badge = byId("suit");
  const isWild = words2.cards[view.top].wild;
  const isOpen = isWild && view.decision !== "turn";
  const [emblem2, name] = [words2.emblem(view.suit), words2.suits[view.suit]];
  badge.replaceChildren(icon(isOpen ? "joker" : emblem2));
  badge.className = `${isOpen ? "joker" : emblem2}${isWild ? " named" : ""}`;
  badge.setAttribute("aria-label", `Suit in play: ${isOpen ? "not named yet" : name}`);
  byId("suit-name").textContent = isOpen ? "Wild" : name;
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
  byId("stock-size").textContent = size;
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
    const attributes = {
      class: words2.emblem(suit),
      "data-move": SUIT_MOVES[suit],
      "aria-keyshortcuts": place + 1
    };
    const picture = html("span", { role: "img", "aria-label": `${name}: you hold` }, icon(words2.emblem(suit)));
    return html("button", attributes, picture, html("span", {}, held), html("kbd", { "aria-hidden": true }, place + 1));
  });
  byId("suits").replaceChildren(...buttons);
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
  if (game.result || game.player === YOU || document.querySelector("dialog[open]")) return;
  const { move } = bots[settings.level].choose(game.view());
  timer = setTimeout(() => makeMove(move), move === "draw" ? pace / 2 : pace);
}
function giveHint() {
  if (game.result || game.player !== YOU) return say(refusal("hint", game, words), "refusing");
  const view = game.view(YOU);
  const analysis = bots.hard.analyse(view, { names: words.seats });
  showHint(analysis, view.decision);
  say(`Hint: ${words.deed(analysis, view.decision)}.`, "hinting");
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
  byId("summary").textContent = [stage, capitalised(settings.level), gameNamed(settings.rules).title].join(" · ");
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
  if (game.result && !document.querySelector("dialog[open]")) showResult(game, words, bots.hard);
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
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  clearTable();
  carryOn();
}
function withFreeTake(chosen2, seed) {
  let { take } = chosen2;
  while (saveAt(addressOf({ ...chosen2, take }, seed))) take = String(BigInt(take ?? 1) + 1n);
  return { ...chosen2, take };
}
function deal(chosen2, seed = freshSeed()) {
  clearNotices();
  start(withFreeTake({ ...chosen2, take: null }, seed), new Game(rulesOf(chosen2), seed), "pushState");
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
var withoutTake = (anAddress) => anAddress.replace(/&take=\d+/, "");
function latestSaves(asked) {
  const saves = asked ? findSaves((each) => withoutTake(each).startsWith(withoutTake(addressOf(asked, "")))).filter(
    ({ stage }) => stage !== "finished"
  ) : findSaves();
  const touched = saves.filter(({ stage }) => stage !== "untouched");
  return touched[0]?.stage === "playing" ? touched : saves;
}
function savesOfDeal(asked, seed) {
  const own = saveAt(addressOf(asked, seed));
  if (!own?.problem) return own ? [own] : [];
  return [own, ...findSaves((each) => withoutTake(each) === withoutTake(own.address))];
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
  "chosen-rules": () => openRules(chosenSettings()),
  "open-settings": openSettings,
  deal: () => deal(chosenSettings()),
  "open-result": openResult,
  "carry-on": goOn,
  "go-on": goOn,
  "same-deal": () => deal(settings, game.seed),
  dismiss: clearNotices
};
ignoreEchoes();
listenToKeys();
listenToDrags(tryMove);
addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.move) tryMove(button.dataset.move);
  else if (button?.hasAttribute("data-closes")) button.closest("dialog").close();
  else BUTTONS[button?.id]?.();
});
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", playOn);
addEventListener("popstate", openAddress);
addEventListener("focus", catchUp);
document.addEventListener("visibilitychange", catchUp);
openAddress();

// Types for the module of the same name. Written by crazy-eights export.

export type Suit = "C" | "D" | "H" | "S";
export type Rank = "A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "J" | "Q" | "K";
export type Card = `${Rank}${Suit}` | "JK";
/** A card to play, a suit to name, or one of the four other actions. */
export type Move = Card | SuitName | "draw" | "pass" | "call" | "catch";

export interface Effect {
  draw?: number;
  stacks?: boolean;
  cancels?: boolean;
  skip?: boolean;
  reverse?: boolean;
  /** The player has another turn. */
  again?: boolean;
}

/** What differs from the classic game, or from the presets in `preset`, such as `"online+draw_one"`. */
export interface Options {
  preset?: string;
  /** Keep only these ranks, and these suits (at least two), of the deck. */
  ranks?: readonly (Rank | number)[] | null;
  suits?: readonly Suit[] | null;
  wild_rank?: Rank;
  /** A null entry removes a preset's effect. */
  effects?: Partial<Record<Rank | Card, Effect | null>> | null;
  /** What ranks or cards count, in place of their usual values. */
  points?: Partial<Record<Rank | Card, number | null>> | null;
{% for name, schema in options.items() if name not in ("ranks", "suits", "wild_rank", "effects", "points") %}
{% set types = schema.enum | map("tojson") if schema.enum is defined else schema.get("anyOf", [schema]) | map(attribute="type") %}
  {{ name }}?: {{ types | join(" | ") | replace("integer", "number") }};
{% endfor %}
}

/** Options, or preset names joined by `+`. */
export type Rules = Options | string;

// TypeScript widens the "easy" of an object in a variable to `string`. Such a value is left for the bot to check.
type Widened<Value> = Value extends string
  ? Value | (string & {})
  : Value extends object
    ? { [Key in keyof Value]: Widened<Value[Key]> }
    : Value;
/** A literal that is wrong, and a key that is unknown, are still errors. */
type Checked<Given, Wanted> = Widened<Wanted> & {
  [Key in keyof Given]: Key extends keyof Wanted
    ? Given[Key] extends string
      ? string extends Given[Key]
        ? string
        : Wanted[Key]
      : unknown
    : never;
};
type CheckedRules<Given> = string | Checked<Given, Options>;

/** Something that everyone saw. `penalty` and `reshuffle` follow from the rest and may be left out. */
export type GameEvent =
  | { seat: number; type: "play"; card: Card }
  | { seat: number; type: "suit"; suit: Suit }
  | { seat: number; type: "draw" | "penalty"; cards?: number }
  | { seat: number; type: "pass" | "call" | "catch" }
  | { type: "reshuffle" };

/** What one seat may know. Lists go by seat, and play starts up the seats. */
export interface View {
  version: 1 | 2 | 3;
  rules: Rules;
  seat: number;
  /** In a `set` the seat adds a card of the top card's rank, or passes. */
  decision: "turn" | "suit" | "call" | "catch" | "set" | "over";
  hand: readonly Card[];
  /** The card that this seat has just drawn, while its turn lasts. */
  drawn?: Card | null;
  /** Every card that this seat has taken since the deal, or how many this turn has had. The bot needs neither. */
  draws?: readonly (Card | null)[] | number | null;
  top: Card;
  /** The suit in play; ignored while a wild card waits for one. */
  suit: Suit | null;
  /** Cards pending, and -1 while play runs down the seats. Both follow from the events. */
  penalty?: number | null;
  direction?: 1 | -1 | null;
  /** The cards of this turn's set under the top card, oldest first. They follow from the events too. */
  earlier_in_set?: readonly Card[];
  hand_sizes: readonly number[];
  stock_size: number;
  scores: readonly number[];
  hand_number?: number;
  /** The next seat up played first, unless the starter's effect applied. */
  dealer: number;
  /** The card that started the discard pile. */
  starter: Card;
  /** This hand's, oldest first. */
  events: readonly GameEvent[];
}

/** For `strict: false`. Whatever else is given counts as evidence, and what cannot be used is listed as `ignored`. */
export interface LenientView {
  rules: Widened<Rules>;
  hand: readonly string[] | string;
  top: string;
  suit?: string | null;
  hand_sizes: readonly number[];
  seat?: number;
  /** Any of this hand's, oldest first. A `play` may carry the `suit` that it named. */
  events?: readonly { type: string; seat?: number; card?: string; suit?: string; cards?: number }[] | null;
  /** The discards under the top card, in any order. */
  gone?: readonly string[] | string | null;
  /** By seat, the suits of which it holds no plain card: `{ 1: "H" }`, `[[], ["H"]]` or `"1:H"`. */
  lacks?: Readonly<Record<number, readonly string[] | string | null>> | string | null;
  stock_size?: number | null;
  scores?: readonly number[] | null;
  starter?: string | null;
  /** The card that this seat has just drawn, and how many `draws` its turn has had. A whole view's list is no count. */
  drawn?: string | null;
  draws?: number | readonly (string | null)[] | null;
  /** During a catch, the seat that did not call. */
  silent?: number | null;
  penalty?: number | null;
  direction?: number | null;
  /** During a set, its call or its catch: the set's cards under the top card, oldest first. */
  earlier_in_set?: readonly string[] | string | null;
  /** It counts only without `legal`. */
  decision?: string;
  version?: unknown;
  dealer?: unknown;
}

/** A view with all its fields, also one in a variable, or its JSON text. */
export type WholeView = Widened<Omit<View, "version" | "direction">> & { version: number } | string;

/** A part of the view or of `legal` that was not used, such as `events.3.seat`, and what was expected there. */
export interface Ignored {
  field: string;
  expected: string;
}

/** `M` is how your game spells its moves: as names, perhaps a wild card with its suit (`8S hearts`), or as numbers. */
export interface Reading<M> {
  /** Your game's legal moves. While `strict` holds, they must be those of the rules. */
  legal?: Iterable<M>;
  /** If false, the view and `legal` are the authority, and events are only evidence. The default is true. */
  strict?: boolean;
}

export interface Choosing<M> extends Reading<M> {
  /** Also choose the suit of a wild card, as `naming`, so that the two are one move. */
  withSuit?: boolean;
}

export type SuitName = "clubs" | "diamonds" | "hearts" | "spades";

export interface Choice<M = Move> {
  /** The chosen move's number, 0 to 60. At the level `hard` it is the likeliest. */
  action: number;
  /** As it stands in `legal`, if that was given. */
  move: M;
  /** The suit that goes with a wild card, if `withSuit` or the pairs in `legal` ask for one. */
  naming: SuitName | null;
  /** For each legal move. A DQN policy gives its best move 1, and one that holds back gives a draw by choice 0. */
  probabilities: Partial<Record<Move, number>>;
  /**
   * The chance that the bot's side wins the game, 0 to 1, against `hard` or, at `master`, against its equal. Null for a
   * policy that was trained for points. At any level but `hard` it may take a search, which runs when it is first read.
   */
  readonly winChance: number | null;
  /** Empty if all was used. */
  ignored: Ignored[];
}

/** How an endgame ends with best play: with the game's result, or else with this lead in the hand's points. */
export type Ending = "win" | "tie" | "loss" | number;

/** A difference between two moves that is large enough to matter. `otherwise` is the figure after the other move. */
export type Fact =
  /** Both hands are known. `line` is best play after the move, as far as it goes if it `ends`. */
  | {
      kind: "endgame";
      seat: number;
      result: Ending;
      otherwise: Ending;
      is_even: boolean;
      /** The policy goes wrong less often after it, or the other seat more often. */
      is_safer?: boolean;
      line: string[];
      ends: boolean;
    }
  /** The other move would make the partner draw so many `cards`. */
  | { kind: "spares_partner"; seat: number; cards: number }
  /** The `chance` that the partner holds the suit that is left in play. */
  | { kind: "partner_suit"; seat: number; suit: Suit; chance: number; otherwise: number }
  | { kind: "goes_out" | "calls" | "catches" | "plays_again" }
  /** `answers` is the chance that the opponent can pass the penalty on. */
  | { kind: "penalty"; seat: number; cards: number; answers: number; keeps_turn?: true }
  /** The turn goes to a partner, who holds so many `cards`. */
  | { kind: "partner_plays"; seat: number; cards: number }
  /** The `chance` that the partner, who is next, can follow. */
  | { kind: "partner_follows"; seat: number; chance: number; otherwise: number }
  /** The turn goes to `instead`, and not to `seat` with its few `cards`. */
  | { kind: "holds_up"; seat: number; cards: number; instead: number }
  /** The `chance` that the next seat cannot follow, and at most one piece of evidence. */
  | {
      kind: "stuck";
      seat: number;
      suit: Suit;
      chance: number;
      otherwise: number;
      drew_turns_ago?: number;
      lacks?: true;
      cards_that_follow?: number;
      cards_that_follow_other?: number;
      by_rank?: Rank;
      named?: Suit;
    }
  /** The `chance` that an opponent goes out before the next turn, or that there is then a plain card to play. */
  | { kind: "danger" | "follows"; turns: number; chance: number; otherwise: number }
  /** The `chance` of winning the hand within so many `turns`, or of losing it. */
  | { kind: "soon" | "beaten"; turns: number; chance: number; otherwise: number }
  /** The mean number of `cards`, or of wild ones, that the seat draws in them. */
  | { kind: "draws" | "wilds"; turns: number; cards: number; otherwise: number }
  | { kind: "saves_action"; card: Card }
  | { kind: "more_suits"; suits: number; otherwise: number }
  /** So many `cards` of the rank stay together; under `sets` they can go in one turn. */
  | { kind: "keeps_set" | "keeps_pair"; rank: Rank; cards: number }
  /** `last` if only wild cards are left to go out on. */
  | { kind: "saves_wild"; card: Card; last: boolean }
  | { kind: "fewer_cards"; cards: number; otherwise: number }
  /** The suit that is left in play, and the `cards` of it in the hand. */
  | { kind: "own_suit"; suit: Suit; cards: number; other_suit: Suit; otherwise: number }
  /** `fewest` is the smallest hand among the opponents. */
  | { kind: "sheds"; points: number; otherwise: number; fewest: number }
  /** The `unseen` cards of the played card's rank. */
  | { kind: "rank"; card: Card; unseen: number; otherwise: number };

export interface MoveValue<M = Move> {
  move: M;
  /** The suit to name after a wild card, which is listed once for each. */
  naming: SuitName | null;
  /** Under `sets`, what follows a card that is not wild: the set's other cards, and `pass` if it holds one back. */
  rest?: Move[];
  /** For people to read, such as `8♠ naming hearts` or `7♥ then 7♣`. */
  name: string;
  /** 0 to 1, and how much less than the best move's, with 95% intervals. All are null for a policy trained for points. */
  winChance: number | null;
  ciLow: number | null;
  ciHigh: number | null;
  loss: number | null;
  lossLow: number | null;
  lossHigh: number | null;
  /** The hand has been solved from here. Unless the game ends with it, the seat then leads by so many `points` in it. */
  exact: boolean;
  points?: number;
}

/** The best move, and why. */
export interface Analysis<M = Move> extends Omit<MoveValue<M>, "loss" | "lossLow" | "lossHigh"> {
  chanceOf: "hand" | "game";
  /** Best first. */
  moves: MoveValue<M>[];
  /** In English, from the `facts`. */
  reason: string;
  facts: Fact[];
  tooCloseToCall: boolean;
  ignored: Ignored[];
}

export interface Decision {
  /** Of the move in the record, from 1. */
  number: number;
  /** What the seat knew then. */
  view: View;
  played: MoveValue;
  best: MoveValue;
  loss: number;
  reason: string;
  facts: Fact[];
}

export interface Review {
  chanceOf: "hand" | "game";
  /** How often the seat had a choice. */
  choices: number;
  /** The costliest first: only those that a second, larger look has confirmed as mistakes. */
  decisions: Decision[];
}

export type Level = "easy" | "medium" | "hard" | "master";

export interface Wording {
  /** What the reasons call each seat, in place of `seat 1`. */
  names?: readonly string[];
  /** Whom the chances are against. By default it is the `levels` of a record, or else the bot's own level. */
  opponent?: Widened<Level>;
}

/** For work that is done in slices of 25 ms, between which a page or a worker stays responsive. */
export interface Pacing<Answer> {
  /** Stops the work, and rejects the promise with its reason. */
  signal?: { throwIfAborted(): void };
  /** Is given each better answer on the way to the last. */
  onUpdate?: (soFar: Answer) => void;
}

/** A record; the seat's last view of each hand, with its `draws`; or a typed text with a line for each turn. */
export type Reviewable = GameRecord | View | LenientView | readonly (View | LenientView)[] | object | string;

export interface Reviewing extends Wording {
  /** Only this hand, counted from 0. */
  hand?: number;
  /** How many mistakes to list. The default is 5. */
  most?: number;
  /** If false, a view's events are only evidence. */
  strict?: boolean;
}

/** Each is flat, row by row. test-vectors.json of a v1 policy names the channels. */
export type Tensors = Record<"cards" | "suits" | "seats" | "table", Float32Array>;

/** The inputs of policy.onnx. */
export interface Observation<Form = {{ "Tensors" if observation_version else "Uint8Array" }}> {
  observation: Form;
  mask: Uint8Array;
}

export interface Bot {
  choose<M extends string | number = Move>(view: LenientView, options: Choosing<M> & { strict: boolean }): Choice<M>;
  /** Keeps no state. Throws a `ViewError` for a bad view. */
  choose<M extends string | number = Move>(view: WholeView, options?: Choosing<M>): Choice<M>;
  /** As in `views.map(bot.choose)`. */
  choose(view: WholeView, index?: number): Choice;
  /** The same, in slices. Only `master` takes long enough to need that. */
  chooseAsync<M extends string | number = Move>(
    view: View | LenientView | string,
    options?: Choosing<M> & Pick<Pacing<never>, "signal">,
  ): Promise<Choice<M>>;
  /** Each move's chance of winning, from a quick look. The same view gives the same answer. */
  analyse<M extends string | number = Move>(view: WholeView, options?: Reading<M> & Wording): Analysis<M>;
  analyse<M extends string | number = Move>(
    view: LenientView,
    options: Reading<M> & Wording & { strict: boolean },
  ): Analysis<M>;
  /** It starts with the answer of `analyse`, and refines it until each loss is within about 3 in 100. */
  analyseAsync<M extends string | number = Move>(
    view: View | LenientView | string,
    options?: Reading<M> & Wording & Pacing<Analysis<M>>,
  ): Promise<Analysis<M>>;
  /** The costliest mistakes of a seat (0, or the view's own), among the moves that the policy would not have made. */
  review(game: Reviewable, seat?: number, options?: Reviewing): Review;
  /** The same among all its moves, with longer looks. */
  reviewAsync(game: Reviewable, seat?: number, options?: Reviewing & Pacing<Review>): Promise<Review>;
  /** False for a policy that was trained for points, which cannot `review`. */
  readonly knowsChances: boolean;
  /** Of the policy's weights, which tells it from another. Null for a policy.bin of version 1. */
  readonly checksum: string | null;
  /** The network's raw outputs, as policy.onnx gives them. `moves` tells a brisk v0 one the hand's actions so far. */
  assess(observation: Observation & { moves?: number }): { scores: Float32Array; value: number };
  /** The options in which these rules differ from the closest that the policy was trained on. */
  untrained<const Given extends CheckedRules<Given>>(rules: Given): (keyof Options)[];
}

export interface BotOptions {
  /** `easy` and `medium` make a casual player's mistakes, and `master` searches. The default is `hard`. */
  level?: Level;
  /**
   * With `true` it never draws while it can play. With "auto" it holds back only where the stock is reshuffled, until an
   * opponent shows that it draws by choice. The default is the policy's own.
   */
  brisk?: boolean | "auto";
  /** Where the two lower levels take their chance from, in place of `Math.random`. */
  random?: () => number;
  /** What `choose` does under rules that the policy never met; by default it warns once. */
  untrained?: "warn" | "throw" | "ignore";
}

/** `source` is policy.bin as bytes, a URL or, in Node, a path; by default the bundle's own policy. */
export function loadBot<const Given extends Checked<Given, BotOptions> = {}>(
  source?: ArrayBuffer | ArrayBufferView | URL | string,
  options?: Given,
): Promise<Bot>;

/** Empty unless the view's seat is to act. */
export function legalMoves(view: View | LenientView | string, options?: Reading<string | number> | number): Move[];
/** In the layout of this bundle's policy, or in the one that is named. v0 refuses house rules. */
export function observe<Name extends "v0" | "v1">(
  view: View | LenientView | string,
  options: Reading<string | number> & { observation: Name },
): Observation<Name extends "v1" ? Tensors : Uint8Array> & { ignored: Ignored[] };
export function observe(
  view: View | LenientView | string,
  options?: Reading<string | number> | number,
): Observation & { ignored: Ignored[] };

/** Rules as a page needs them. `words` has a paragraph of English for each heading. */
export function describeRules<const Given extends CheckedRules<Given>>(rules: Given): {
  options: Required<Omit<Options, "preset">>;
  cards: Partial<Record<Card, { name: string; wild: boolean; points: number; effect: Required<Effect> }>>;
  suits: Partial<Record<Suit, string>>;
  words: Record<string, string>;
};
/** The move that each action number stands for. */
export const ACTION_NAMES: readonly Move[];

export class ViewError extends Error {
  /** A path such as `events.3.card`. The message starts with it. */
  readonly field: string;
}

export interface HandResult {
  ending: "went_out" | "blocked" | "cut_short";
  hands: Card[][];
  points: number[];
  winners: number[];
}

/** Saved as JSON, this is also what `crazy-eights replay` and `review` read. */
export interface GameRecord {
  version: 1 | 2;
  rules: Rules;
  seed: number | string;
  dealer: number;
  stock: Card[];
  moves: Move[];
  scores: number[];
  winners: number[];
  /** In version 2, by seat: what a review calls it, and the level of a bot. */
  names?: string[];
  levels?: (Level | null)[];
}

/** A whole game, for a site that has no table of its own. A seed deals the same cards as in Python. */
export class Game<Seed extends number | string = number, const Given extends CheckedRules<Given> = string> {
  /** A seed above 2^53 is given, and kept, as the text of its digits. */
  constructor(rules?: Given, seed?: Seed);
  /** The game after the record's last move. If that ended a hand, the next is not dealt yet. */
  static fromRecord(record: GameRecord | object | string): Game<number | string>;
  readonly seed: Seed extends number ? number : number | string;
  /** The seat to act. */
  readonly player: number;
  readonly decision: View["decision"];
  readonly direction: 1 | -1;
  /** Cards that the player must take unless it answers. */
  readonly penalty: number;
  readonly handNumber: number;
  readonly scores: readonly number[];
  /** How the hand ended, until `nextHand` deals another. */
  readonly result: HandResult | null;
  readonly done: boolean;
  readonly winners: readonly number[];
  legalMoves(): Move[];
  /** Returns the move's public events. An illegal move throws and changes nothing. */
  apply(move: Widened<Move> | number): GameEvent[];
  nextHand(): void;
  view(seat?: number): View;
  record(): GameRecord;
}

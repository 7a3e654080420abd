// Weighs hidden hands by how likely the other seats' players were to make their moves. agents/search/belief.py is the
// original. Like all long work here it is written as generators, which yield wherever it may pause.

import { clip, mean, range, sum } from "../arithmetic.mjs";
import { ASSUMED, CHOICES_READ, DRAW, FEWEST_SWAPS, FIRST_DRAW_RATE, JOKER, KNOWN, LIGHT } from "../constants.mjs";
import { SWAPS_A_PIECE, THRIFTY, USES_OF_AN_EFFECTIVE_PARTICLE } from "../constants.mjs";
import { refuse } from "../fields.mjs";
import { legalActions } from "../legal.mjs";
import { FastStream, pick, shuffled } from "../rng.mjs";
import { cannotStart } from "../rules.mjs";
import { chainOf } from "./chain.mjs";
import { NEVER, STOCK } from "./constraints.mjs";
import { isEndgame } from "./endgame.mjs";
import { ReturnedWilds } from "./returned_wilds.mjs";

const MOST_HELD = 4000;

/** `judges` go by seat. One at a lower level is known to have made its moves. */
export function* beliefOf(position, judges, seed, isThrifty) {
  const belief = new Belief(position, judges, isThrifty);
  yield* belief.prepare(seed);
  return belief;
}

class Belief {
  held = []; // every seat's cards, in the first determinizations
  #known; // for each choice, its likelihood by the hand

  constructor(position, judges, isThrifty) {
    [this.position, this.judges, this.stream] = [position, judges, new FastStream(0)];
    const isKnown = judges.some((judge) => judge.style.careless);
    this.model = { ...(isKnown ? KNOWN : ASSUMED), ...((isThrifty || isKnown) && THRIFTY) };
    this.chain = chainOf(position, isEndgame(position) ? 0 : CHOICES_READ, this.stream);
    if (!this.chain) refuse("events", "no deal agrees with them: they contradict each other or the hand");
    this.chain.burnIn();
    this.wilds = new ReturnedWilds(position, this.chain);
    this.#known = this.chain.choices.map(() => new Map());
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
      this.model.most_particles,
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
    const [{ table, seat, hand, past }, { chain, stream }] = [this.position, this];
    const hands = table.sizes.map((_, each) => (each === seat ? hand : chain.cardsAt(particle, each, NEVER).hand));
    const [rest, [start, stop]] = [
      chain.cardsAt(particle, STOCK, NEVER).hand,
      this.wilds.places(pick(this.wilds.ways(particle), stream)),
    ];
    let stock;
    do stock = shuffled(rest, stream).slice(0, table.stockSize);
    while (!stock.slice(start, stop).every((card) => cannotStart(table.rules, card)));
    if (this.held.length < MOST_HELD) this.held.push(hands);
    const dealer = past?.dealer ?? stream.below(hands.length);
    return { hands, stock, seed: stream.below(2 ** 31), dealer, isShuffled: start === stop };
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
    return weights.map((weight) => (weight < light ? Number(this.stream.random() < weight / light) : weight / light));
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
      const likelihood =
        legal.length > 1 ? (1 - epsilon) * judge.chancesAt(position)(action) + epsilon / legal.length : 1;
      this.#known[number].set(key, { likelihood, byChoice: legal[0] <= JOKER && action >= DRAW });
    }
    return this.#known[number].get(key);
  }
}

/** The effective sample size, as a share of the particles. */
const effectiveShare = (weights) => mean(weights) ** 2 / mean(weights.map((weight) => weight ** 2));

# Any rules in plain words, for Python and JavaScript. envs/rules/phrases.py says how a phrase is written.
# Every option is a value, under its own name. envs/rules/explain.py has the few others.

paragraphs:
  Deal:
    - "{players} players get {hand_size:cards} each from {decks:decks} of {deck_size}{kept}."
    - starter = acts: If the card that starts the pile has an effect, it applies as if the dealer had just played it.
      starter = plain: The pile never starts with a wild card or a card with an effect.
  Teams:
    - teams: Two teams sit on alternate seats. Partners win or lose together, but do not see each other's cards.
  Play:
    - Match the suit or the rank of the top card.
    - Every {wild_rank:rank}
    - jokers: and joker
    - wild_on_wild: "is wild: play it on any card and name a suit."
      else: "is wild: play it on any card but a wild one and name a suit."
    - sets: After a card that is not wild, you may add more of its rank in the same turn. The last one gives the suit.
  Draw:
    - voluntary_draw: You may draw even if you could play.
      else: Draw only if you cannot play.
    - drawn_card = must_play: "If {a_draw} brings a card that can be played, you must play it."
    - drawn_card = ends_turn: "{a_draw:capital} takes one card and ends your turn;
        pass only if you can neither play nor draw."
      drawn_card = must_play and max_draws: After drawing {max_draws:cards} that cannot be played, pass.
      max_draws: After drawing {max_draws:cards}, play the card just drawn or pass.
      else: There is no limit in a turn; pass only if you can neither play nor draw.
    - reshuffle: An empty stock is refilled from the discards.
      else: An empty stock stays empty.
  Effects:
    - "{action_cards:action_card}"
    - sets and action_cards: Every card of a set has its effect, in the order of play, but nobody is skipped twice.
    - penalties: "{taking_a_penalty}{wild_answer}"
  Last card:
    - last_card = catch: "{left_with_one}, call it. If you stay silent, {catcher} may catch you, and you draw two."
      last_card = mau and sets: "{left_with_one} or none, call. If you stay silent, you draw one."
      last_card = mau: Left with one card, and again on playing your last, call. If you stay silent, you draw one.
    - not finish_on_special: You cannot go out on a wild card or a card with an effect.
  Score:
    - teams: The team of the first player out wins the hand;
        if nobody can go on, the team that holds fewer points wins it.
      else: The first player out wins the hand; if nobody can go on, the fewest points in hand win it.
    - house_rules = points:
        - "{own_values:own_value}"
        - usual_ranks: Otherwise {other_values:and}.
      else:
        - A wild {wild_rank:rank} counts {wild_points},
        - jokers: a joker {joker_points},
        - ranks = J|Q|K: a court card 10,
        - ranks = A and not wild_rank = A and not deck = spanish.*: an ace 1,
        - the rest their number.
    - scoring = penalty and teams: Everyone is charged the points left in all the hands of their own team.
      teams: Each winner scores the points that the other team holds, less their own team's only if nobody went out.
      scoring = penalty: Everyone is charged the points left in their own hand.
      else: The winner scores the points in each other hand, less any in their own.
    - not target: One hand decides the game.
      scoring = penalty: Once a total reaches {target:thousands}, the lowest total wins the game.
      else: Once a total reaches {target:thousands}, the highest total wins the game.
    - A hand is cut short, and scored as it stands, at move {max_moves:thousands}.

kept:
  not whole_deck and jokers: ": the {ranks:rank:and} of {suits:suit:and}, and two jokers"
  not whole_deck: ": the {ranks:rank:and} of {suits:suit:and}"
  deck = jokers54: ", with two jokers in each deck"
  deck = piquet32: ", from 7 up to ace"
  deck = spanish48: ", Spanish suits, from 1 to 9 and sota, caballo and rey"
  deck = spanish40: ", Spanish suits, from 1 to 7 and sota, caballo and rey"

# The cards of one rank that have the same effect. Every field of that effect is a value.
action_card: "{these_cards} {does:and}."
these_cards: {whole_rank: "Any {rank:rank}", else: "The {codes:card:or}"}
does:
  - draw: makes the next player draw {draw:cards}
  - cancels: cancels {answered}
    stacks and draw: stacks on {answered}
    stacks and again: puts off {answered}
    stacks: passes on {answered}
  - reverse and not players = 2: reverses the direction of play
  - again: gives you another turn
    skip: skips the next player
    reverse and players = 2: skips the next player
answered: {stacking = any: any penalty, else: a penalty from its own rank}

a_draw: {penalties: an ordinary draw, else: a draw}
taking_a_penalty:
  penalty_ends_turn: Drawing a penalty ends your turn
  else: After drawing a penalty you still have your turn
wild_answer:
  not wild_answers: ", and a wild card is no answer to one."
  wild_on_wild: .
  else: ", and a wild card is no answer on top of another."

left_with_one: {sets: If your set leaves you with one card, else: Left with one card}
catcher: {teams: an opponent, else: anyone}

# The cards of one rank that are given the same `points`, and then the `usual_ranks` of all other cards.
own_value: "{these_cards} counts {points:thousands}."
other_values:
  - usual_ranks = wild: a wild {wild_rank:rank} counts {wild_points}
  - usual_ranks = JK: a joker counts {joker_points}
  - usual_ranks = J|Q|K: a court card counts 10
  - usual_ranks = A and not deck = spanish.*: an ace counts 1
  - usual_ranks = [0-9]+: a number card counts its number
    usual_ranks = A and deck = spanish.*: a number card counts its number

cards: {it = 1: one card, else: "{it} cards"}
decks: {it = 1: one deck, else: two decks}

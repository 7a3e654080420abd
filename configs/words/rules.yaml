# Any rules in plain words, for Python and JavaScript. envs/rules/phrases.py says how a phrase is written.
# Every option is a value, under its own name. envs/rules/explain.py has the few others.

paragraphs:
  Deal:
    - "{players} players get {hand_size:cards} each from {decks:decks} of {deck_size}{kept}."
  Play:
    - Match the suit or the rank of the top card.
    - Every {wild_rank:rank}
    - jokers: and joker
    - wild_on_wild: "is wild: play it on any card and name a suit."
      else: "is wild: play it on any card but a wild one and name a suit."
  Draw:
    - voluntary_draw: You may draw even if you could play.
      else: Draw only if you cannot play.
    - max_draws: After drawing {max_draws:cards}, play the card just drawn or pass.
      else: There is no limit in a turn; pass only if you can neither play nor draw.
    - reshuffle: An empty stock is refilled from the discards.
      else: An empty stock stays empty.
  Effects:
    - "{action_cards:action_card}"
    - penalties: Drawing a penalty ends your turn, and a wild card is no answer to one.
  Last card:
    - last_card = catch: Left with one card, call it. If you stay silent, anyone may catch you, and you draw two.
      last_card = mau: Left with one card, and again on playing your last, call. If you stay silent, you draw one.
    - not finish_on_special: You cannot go out on a wild card or a card with an effect.
  Score:
    - The first player out wins the hand; if nobody can go on, the fewest points in hand win it.
    - A wild {wild_rank:rank} counts {wild_points},
    - jokers: a joker {joker_points},
    - ranks = J|Q|K: a court card 10,
    - ranks = A and not wild_rank = A and not deck = spanish.*: an ace 1,
    - the rest their number.
    - scoring = penalty: Everyone is charged the points left in their own hand.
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
action_card:
  whole_rank: Any {rank:rank} {does:and}.
  else: The {codes:card:or} {does:and}.
does:
  - draw: makes the next player draw {draw:cards}
  - cancels: cancels a penalty from its own rank
    stacks and draw: stacks on a penalty from its own rank
    stacks: passes on a penalty from its own rank
  - reverse and not players = 2: reverses the direction of play
  - skip: skips the next player
    reverse and players = 2: skips the next player

cards: {it = 1: one card, else: "{it} cards"}
decks: {it = 1: one deck, else: two decks}

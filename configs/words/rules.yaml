# Any rules in plain words, for Python and JavaScript. envs/rules/phrases.py says how a phrase is written.
# Every option is a value, under its own name. envs/rules/explain.py has the few others.

paragraphs:
  Deal:
    - "{players} players get {hand_size:cards} each from {decks:decks} of {deck_size}{kept}."
    - The rest are the stock, and one of them is turned up to start the pile.
    - starter = acts: That is never a wild card. If it has an effect, it applies as if the dealer had just played it.
      starter = plain: That is never a wild card or a card with an effect.
      action_cards: That is never a wild card, and any effect that it has is ignored.
      else: That is never a wild card.
  Teams:
    - teams: Two teams sit on alternate seats. Partners win or lose together, but do not see each other's cards.
  Play:
    - Try to be the first to run out of cards. On your turn, play a card with the suit or the rank of the top card.
    - Every {wild_rank:numbered}
    - jokers: and joker
    - wild_on_wild: "is wild: play it on any card and name a suit. The next card must be of that suit, or be wild too."
      else: "is wild: play it on any card but a wild one and name a suit. The next card must be of that suit."
    - sets: After a card that is not wild, you may add more of its rank in the same turn. The last one gives the suit.
  Draw:
    - voluntary_draw: You may draw from the stock even if you could play.
      else: Draw from the stock only if you cannot play.
    - drawn_card = must_play: "If {a_draw} brings a card that can be played, you must play it."
    - drawn_card = ends_turn: "{a_draw:capital} takes one card and ends your turn;
        pass only if you can neither play nor draw."
      drawn_card = must_play and max_draws: After drawing {max_draws:cards} that cannot be played, pass.
      max_draws: After drawing {max_draws:cards}, play the card just drawn or pass.
      else: Your turn goes on until you play a card, however many you draw; pass only if you can neither play nor draw.
    - reshuffle: When the stock runs out, the discards under the top card are shuffled into a new one.
      else: When the stock runs out, it stays empty.
  Effects:
    - "{action_cards:action_card}"
    - sets and action_cards: Every card of a set has its effect, in the order of play, but nobody is skipped twice.
    - penalties: "{taking_a_penalty}{wild_answer} If too few cards are left to draw, the rest of the penalty lapses."
    - action_cards and finish_on_special: The card that you go out on has no effect.
  Last card:
    - last_card = catch: '{left_with_one}, call "Last card". If you stay silent, {catcher} may catch you, and you draw two.'
      last_card = mau and in_disguise: "{left_with_one}, call, and again when you have none. {if_silent}"
      last_card = mau and sets: '{left_with_one}, call "Mau", and with none, "Mau-Mau". {if_silent}'
      last_card = mau: '{left_with_one}, call "Mau", and again on playing your last, "Mau-Mau". {if_silent}'
    - not finish_on_special: You cannot go out on a wild card or a card with an effect.
  Score:
    - teams: The team of the first player out wins the hand;
        if everyone in turn has to pass, the team that holds fewer points wins it.
      else: The first player out wins the hand; if everyone in turn has to pass, the fewest points in hand win it.
    - house_rules = points:
        - "{own_values:own_value}"
        - usual_ranks: Otherwise {other_values:and}.
      else:
        - A wild {wild_rank:numbered} counts {wild_points},
        - jokers: a joker {joker_points},
        - ranks = J|Q|K: "{court_card} 10,"
        - ranks = A and not wild_rank = A and not deck = spanish.*: an ace 1,
        - the rest their number.
    - scoring = penalty and teams: Everyone is charged the points left in all the hands of their own team.
      teams: Each winner scores the points that the other team holds. If nobody went out, their own team's are taken off.
      scoring = penalty: Everyone is charged the points left in their own hand.
      else: The winner scores the points in each other hand, less any in their own. Equal hands share the win.
    - not target: One hand decides the game.
      scoring = penalty: Once a total reaches {target:thousands}, the lowest total wins the game.
      else: Once a total reaches {target:thousands}, the highest total wins the game.
    - not max_moves = 5000: A hand that lasts {max_moves:thousands} moves is stopped, and scored as it stands.

kept:
  not whole_deck and jokers: ": the {ranks:numbered:and} of {suits:suit:and}, and two jokers"
  not whole_deck: ": the {ranks:numbered:and} of {suits:suit:and}"
  deck = jokers54: ", with two jokers in each deck"
  deck = piquet32: ", from 7 up to ace"
  deck = spanish48: ", from 1 to 9 and {spanish_cards}"
  deck = spanish40: ", from 1 to 7 and {spanish_cards}"
spanish_cards: sota (10), caballo (11) and rey (12), in oros (coins), copas (cups), espadas (swords) and bastos (clubs)
# A rank, with the number that a Spanish card shows
numbered:
  deck = spanish.* and it = 10: "{it:rank} (10)"
  deck = spanish.* and it = J: "{it:rank} (11)"
  deck = spanish.* and it = Q: "{it:rank} (12)"
  else: "{it:rank}"
court_card: {wild_rank = J|Q|K: any other court card, deck = spanish.*: a caballo or a rey, else: "a jack, queen or king"}

# The cards of one rank that have the same effect. Every field of that effect is a value.
action_card:
  - not draw and not reverse and not again and not skip: []
    else: "{these_cards} {does:and}."
  - cancels: "{may_answer}, which cancels the penalty."
    stacks and draw: "{may_answer}, and then the next player faces both penalties."
    stacks and again: "{may_answer}, which puts the penalty off."
    stacks: "{may_answer}, which passes the penalty on."
these_cards: {whole_rank: "Any {rank:numbered}", else: "The {codes:card:or}"}
does:
  - draw: makes the next player draw {draw:cards}
  - reverse and not players = 2: reverses the direction of play
  - again: gives you another turn
    skip: skips the next player
    reverse and players = 2: skips the next player
may_answer:
  stacking = any and whole_rank: You may answer any penalty with any {rank:numbered}
  stacking = any: You may answer any penalty with the {codes:card:or}
  whole_rank: You may answer the penalty of one {rank:numbered} with another {rank:numbered}
  else: You may answer the penalty of another {rank:numbered} with the {codes:card:or}

a_draw: {penalties: an ordinary draw, else: a draw}
taking_a_penalty:
  penalty_ends_turn: Drawing a penalty ends your turn
  else: After drawing a penalty you still have your turn
wild_answer:
  not wild_answers: ", and a wild card is no answer to one."
  wild_on_wild: .
  else: ", and a wild card is no answer on top of another."

left_with_one: {sets: When your card or your set leaves you with one card, else: When you are left with one card}
if_silent: If you stay silent, you draw one card.
catcher: {teams: an opponent, else: anyone}

# The cards of one rank that are given the same `points`, and then the `usual_ranks` of all other cards.
own_value: "{these_cards} counts {points:thousands}."
other_values:
  - usual_ranks = wild: a wild {wild_rank:numbered} counts {wild_points}
  - usual_ranks = JK: a joker counts {joker_points}
  - usual_ranks = J|Q|K: "{court_card} counts 10"
  - usual_ranks = A and not deck = spanish.*: an ace counts 1
  - usual_ranks = [0-9]+: a number card counts its number
    usual_ranks = A and deck = spanish.*: a number card counts its number

cards: {it = 1: one card, else: "{it} cards"}
decks: {it = 1: one deck, else: two decks}

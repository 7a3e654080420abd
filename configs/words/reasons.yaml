# Why the move `best` is put ahead of `other`, for Python and JavaScript. envs/rules/phrases.py says how a phrase is
# written. `lead` is given where playouts have measured it.
#
# A seat may have any name, even "You". So no verb here changes with its subject, and no name is given a capital.

reason:
  lead and is_close: "It is too close to call between {best} and {other}: the difference is {lead}."
  is_close: ["{facts:sentence}", "It is close between {best} and {other}."]
  facts: "{facts:sentence}"
  lead: No simple fact puts {best} ahead of {other}. The margin of {lead} comes from the playouts.
  else: No simple fact puts {best} ahead of {other}; the choice comes from the play that follows.

# About the most of a win that one unit of each kind of fact can account for. The unit of a chance is 1.
worths: {penalty: 0.06, spares_partner: 0.06, plays_again: 0.2, holds_up: 0.3, partner_plays: 0.15, partner_follows: 0.4,
  partner_suit: 0.15, stuck: 0.5, saves_wild: 0.25, saves_action: 0.05, fewer_cards: 0.08, own_suit: 0.025,
  more_suits: 0.025, keeps_set: 0.08, keeps_pair: 0.02, sheds: 0.004, rank: 0.01,
  danger: 1, soon: 0.7, beaten: 0.7, follows: 0.3, draws: 0.05, wilds: 0.3}
# Of the kinds that come from playing on: the turns, of which the first that shows a difference is taken, and the least
# difference that is told, negative where less is better.
horizons: [3, 6]
least_gaps: {danger: -0.04, soon: 0.04, beaten: -0.04, follows: 0.1, draws: -0.3, wilds: 0.1}

# Every field of the fact is a value.
sentence:
  kind = goes_out: "{subject} empties {your} hand."
  kind = calls: Calling costs nothing, and silence can cost {you} cards.
  kind = catches: Catching makes the silent player draw.
  kind = endgame: "{endgame}"
  kind = penalty:
    keeps_turn: "{subject} makes {who} draw {cards:number}{unless_answered}."
    else: "{subject} makes {who} draw {cards:number} and miss a turn{unless_answered}."
  kind = spares_partner: "{subject} spares {your} partner, {who}, the {cards:cards} that {other} would cost."
  kind = plays_again: "{subject} gives {you} another turn, with a card to follow it."
  kind = holds_up: "{subject} keeps the turn from {who}, with only {cards:cards} left."
  kind = partner_plays: "{subject} keeps the turn in {your} team, with {who} down to {cards:cards}."
  kind = partner_follows: "{subject} leaves {your} partner, {who}, a card to play {both_chances}."
  kind = partner_suit: "{subject} leaves {suit:suit}, which {your} partner, {who}, can follow {both_chances}."
  kind = stuck:
    named: "{Who} just named {named:suit}, and so {is_stuck}"
    drew_turns_ago = 1: "{Who} drew on {suit:suit} last turn, and so {is_stuck}"
    drew_turns_ago: "{Who} drew on {suit:suit} {drew_turns_ago:number} turns ago, and so {is_stuck}"
    lacks: "With no {suit:suit}, {who} {is_stuck}"
    by_rank: "{Who} may well hold {by_rank:one_of_rank}, and so {is_stuck}"
    cards_that_follow >= 0: "With {cards_that_follow:unseen} to fit rather than {cards_that_follow_other:number},
      {who} {is_stuck}"
    else: Going by the play so far, {who} {is_stuck}
  kind = saves_wild:
    last: "{subject} saves {your} {card:card} to go out on."
    best = draw|pass: "{subject} saves {your} {card:card} for later."
    else: "{subject} saves {your} {card:card} for when nothing else fits."
  kind = saves_action: "{subject} saves {your} {card:card} for when its effect counts for more."
  kind = fewer_cards: "{subject} leaves {you} {cards:cards}, against {otherwise:number} {after}."
  kind = own_suit: "{subject} leaves {suit:suit} in play, with {cards:number} more in {your} hand;
    {after} it would be {other_suit:suit}, with {otherwise:number_or_none}."
  kind = more_suits: "{subject} leaves {you} {suits:number} suits to follow with, against {otherwise:number} {after}."
  kind = keeps_set: "{subject} keeps {your} {cards:number} {rank:rank}s together, to go as one set."
  kind = keeps_pair: "{subject} keeps {your} {cards:number} {rank:rank}s together, so that one can lead to another."
  kind = sheds:
    fewest <= 3: "{subject} sheds {points} points rather than {otherwise}, with an opponent down to {fewest:cards}."
    else: "{subject} sheds {points} points rather than {otherwise}."
  kind = rank: "{subject} gets rid of the card that is harder to match later:
    {card:card} has {unseen:unseen} of its rank, against {otherwise:number} for {other}."
  kind = danger: "{subject} loses the hand before {your} next turn {both_percents}."
  kind = beaten: "{subject} loses the hand within {turns:number} turns {both_percents}."
  kind = soon: "{subject} wins the hand within {turns:number} turns {both_percents}."
  kind = follows: "{subject} leaves {you} a plain card for the next turn {both_chances}."
  kind = draws: "{subject} costs {you} {cards:decimal} draws on average over {turns:number} turns,
    against {otherwise:decimal} {after}."
  kind = wilds: "{subject} brings {you} {cards:decimal} wild cards on average over {turns:number} turns,
    against {otherwise:decimal} {after}."

endgame:
  result = win and otherwise = win: "{both} win by force{if_safer}.{for_example}"
  result = loss and is_safer: "{both} lose to best play, but {best} leaves {who} more room to go wrong."
  result = loss: "{both} lose to best play."
  is_even: "{both} come to the same with best play."
  else: "With best play, {best:doing} {result:ends_in}, and {other:doing} {otherwise:ends_in}.{for_example}"
if_safer: {is_safer: ", but {best} leaves less room to go wrong"}
both: Both {best} and {other}
ends_in: {it = win: wins, it = loss: loses, it = tie: ties, it = 0: leaves the scores as far apart as they are,
  it >= 1: "gains {it:in_points}", else: "costs {it:size:in_points}"}
in_points: {it = 1: one point, else: "{it} points"}
for_example:
  ends and line: " After {best} the play can go {line:move:commas}."
  line: " After {best} the play can go {line:move:commas}, and so on."

subject: ["{best:doing:capital}", {also: also}]
after: {"other = (?!joker)[a-z]+": "after {other:doing}", else: "after {other}"}
doing:
  it = draw|pass|call|catch: "{it}ing"
  it = joker.*: playing the {it}
  it = [a-z]+: naming {it}
  else: playing {it}
who: {seat_name: "{seat_name}", else: "seat {seat}"}
Who: {seat_name: "{seat_name}", else: "Seat {seat}"}
you: {own_name: "{own_name}", else: you}
your: {own_name: "{own_name}'s", else: your}
unless_answered: {answers >= 0.05: ", unless there is an answer, as there is {answers:tenths:often}"}
both_chances: "{chance:tenths:often}, against {otherwise:tenths:often} {after}"
both_percents: "{chance:percent} of the time, against {otherwise:percent} {after}"
is_stuck: "will be stuck {chance:tenths:often} after {best:as_object}, but {otherwise:tenths:often} {after}."
as_object: {"it = (?!joker)[a-z]+": "{it:doing}", else: "{it}"}
one_of_rank: {it = A|8: "an {it:rank}", else: "a {it:rank}"}

often: {it = 0: hardly ever, it = 1: 1 time in 10, it = 10: nearly always, else: "{it} times in 10"}
cards: {it = 1: one card, else: "{it:number} cards"}
unseen: {it = 1: one unseen card, else: "{it:number} unseen cards"}
number_or_none: {it: "{it:number}", else: none}
number: {it = 0: "no", it = 1: one, it = 2: two, it = 3: three, it = 4: four, it = 5: five, it = 6: six, it = 7: seven,
  it = 8: eight, it = 9: nine, else: "{it}"}

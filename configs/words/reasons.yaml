# Why the move `best` is put ahead of `other`, for Python and JavaScript. envs/rules/phrases.py says how a phrase is
# written. `lead` is given where playouts have measured it.

reason:
  lead and is_close: "It is too close to call between {best} and {other}: the difference is {lead} percentage points."
  is_close: ["{facts:sentence:capital}", "It is close between {best} and {other}."]
  facts: "{facts:sentence:capital}"
  lead: No simple fact puts {best} ahead of {other}. The margin of {lead} percentage points comes from the playouts.
  else: No simple fact puts {best} ahead of {other}; the choice comes from the play that follows.

# Every field of the fact is a value.
sentence:
  kind = goes_out: "{subject} empties your hand."
  kind = calls: Calling costs nothing, and silence can cost you cards.
  kind = catches: Catching makes the silent player draw.
  kind = penalty:
    keeps_turn: "{subject} makes {who} draw {cards:number}{unless_answered}."
    else: "{subject} makes {who} draw {cards:number} and lose its turn{unless_answered}."
  kind = plays_again: "{subject} gives you another turn, and you have a card to follow it."
  kind = holds_up: "{subject} keeps the turn from {who}, which has only {cards:cards}."
  kind = partner_plays: "{subject} keeps the turn in your team, with {who}, which has {cards:cards}."
  kind = partner_follows: "{subject} leaves {who}, of your team, a card to play {both_chances}."
  kind = stuck:
    named: "{who} has just named {named:suit}, so {pronoun:is_stuck}"
    drew_turns_ago = 1: "{who} drew on {suit:suit} in its last turn, so {pronoun:is_stuck}"
    drew_turns_ago: "{who} drew on {suit:suit} {drew_turns_ago:number} turns ago, so {pronoun:is_stuck}"
    lacks: "{who} has no {suit:suit}, so {pronoun:is_stuck}"
    cards_that_follow >= 0: With {cards_that_follow:unseen} to fit, {who:is_stuck}
    else: Going by what is known of its hand, {who:is_stuck}
  kind = danger: "{subject} lets someone go out before your next turn {both_chances}."
  kind = follows: "{subject} leaves you a plain card for your next turn {both_chances}."
  kind = saves_wild:
    last: "{subject} saves your {card:card} to go out on."
    best = draw|pass: "{subject} saves your {card:card} for later."
    else: "{subject} saves your {card:card} for when you are stuck."
  kind = fewer_cards: "{subject} leaves you {cards:cards}, against {otherwise:number} {after}."
  kind = own_suit: "{subject} leaves {suit:suit} in play, with {cards:number} more in your hand;
    {after} it would be {other_suit:suit}, with {otherwise:number_or_none}."
  kind = sheds:
    fewest <= 3: "{subject} sheds {points} points rather than {otherwise}, with an opponent down to {fewest:cards}."
    else: "{subject} sheds {points} points rather than {otherwise}."
  kind = rank: "{subject} gets rid of the card that is harder to match later:
    {card:card} has {unseen:unseen} of its rank, against {otherwise:number} for {other}."

subject: ["{best:doing}", {also: also}]
after: {"other = (?!joker)[a-z]+": "after {other:doing}", else: "after {other}"}
doing:
  it = draw|pass|call|catch: "{it}ing"
  it = joker.*: playing the {it}
  it = [a-z]+: naming {it}
  else: playing {it}
who: {seat_name: "{seat_name}", else: "seat {seat}"}
unless_answered: {answers >= 0.05: ", unless it has an answer, as it does {answers:tenths:often}"}
both_chances: "{chance:tenths:often}, against {otherwise:tenths:often} {after}"
pronoun: it
is_stuck:
  chance >= 0.95: "{it} can hardly ever follow {best}, while {after} it {otherwise:tenths:instead}."
  else: "{chance:tenths:often} {it} cannot follow {best}, while {after} it {otherwise:tenths:instead}."
instead: {it: "is stuck {it:often}", else: nearly always can}

often: {it = 0: hardly ever, it = 1: 1 time in 10, it = 10: nearly always, else: "{it} times in 10"}
cards: {it = 1: one card, else: "{it:number} cards"}
unseen: {it = 1: one unseen card, else: "{it:number} unseen cards"}
number_or_none: {it: "{it:number}", else: none}
number: {it = 0: "no", it = 1: one, it = 2: two, it = 3: three, it = 4: four, it = 5: five, it = 6: six, it = 7: seven,
  it = 8: eight, it = 9: nine, else: "{it}"}

# The words of a game that a person has typed, for Python and JavaScript.

fields: [version, rules, players, target, hand, starter, scores]
me: [me, i, you, myself]
them: [them, they, opponent, other]  # whichever other seat is to act
moves:
  draw: [draw, draws, drew, take, takes, took, pick, picks, picked]
  pass: [pass, passes, passed]
  silent: [silent, forget, forgets, forgot]  # a call is taken to be made unless the line says this
  catch: [catch, catches, caught]
ace_or_ten: '(?:^|\D)(1[cdhs♣♦♥♠])(?![a-z])'  # a French deck has no 1, so this may be a 10 that lost its 0
numbers: {a: 1, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10}
separators: [then, play, plays, played]  # as a comma does, they end a list of cards that were drawn
fillers: [and, up, card, cards, name, names, named, naming, call, calls, called, last, mau, is, am, skipped, stay, stays,
  to, out, go, goes, "->", →]

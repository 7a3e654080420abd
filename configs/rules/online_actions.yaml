description: The web game's action cards. Twos draw two, jacks skip, aces reverse.
# The ranks are an assumption: the web game names these effects, but not their cards.
effects:
  2: {draw: 2}
  J: {skip: true}
  A: {reverse: true}

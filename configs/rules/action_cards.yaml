description: Twos draw two and stack, jacks skip, aces reverse, the queen of spades draws five.
effects:
  2: {draw: 2, stacks: true}
  J: {skip: true}
  A: {reverse: true}
  QS: {draw: 5}

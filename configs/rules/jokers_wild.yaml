description: Two jokers are wild and make the next player draw four.
deck: jokers54
effects:
  JK: {draw: 4}

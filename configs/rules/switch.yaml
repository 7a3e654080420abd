description: The British game, with wild aces and black jacks that draw five unless a red jack cancels.
wild_rank: A
effects:
  2: {draw: 2, stacks: true}
  8: {skip: true}
  JC: {draw: 5, stacks: true}
  JS: {draw: 5, stacks: true}
  JD: {cancels: true}
  JH: {cancels: true}

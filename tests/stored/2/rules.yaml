version: 1
players: 3
wild_rank: A
voluntary_draw: false
reshuffle: true
effects:
  '2':
    draw: 2
    stacks: true
  '8':
    skip: true
  JC:
    draw: 5
    stacks: true
  JS:
    draw: 5
    stacks: true
  JD:
    cancels: true
  JH:
    cancels: true
target: 100

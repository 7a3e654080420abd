description: Cards left in hand count against you; lowest total wins when someone reaches 100.
scoring: penalty
target: 100

description: Play several cards of one rank in a turn.
sets: true

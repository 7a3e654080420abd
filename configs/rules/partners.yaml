description: Four players in two teams. Partners sit opposite each other, and win together.
players: 4
teams: true

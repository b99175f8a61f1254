# Sweeps. Each pair of caps clears the table, and goes to whoever holds light pipes.
cards:
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark}
rules: {deal: 1, hand: 1}

games:
  - name: a sweep finished by an opponent's pick-up is the mover's, and the last brings no choice
    rule: [R19, D12]
    variant: open
    order: [cap, cap, cap, cap]
    events:
      - {seat: 0, goal: light-pipes}
      - {seat: 1, goal: dark-pipes}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 1, holds: [cap]}
      - {seat: 0, keep: true, refused: out-of-turn}
      - {seat: 1, play: cap, at: [0, 0], refused: wrong-phase}
      - {seat: 1, keep: true}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 1, keep: true, refused: game-over}
    scores: [4, 0]
    winners: [0]

  - name: the sweeper takes a held goal, and the others pick again in turn
    rule: [R19, D12, D10]
    variant: open
    players: 3
    order: [cap, cap, cap, cap]
    events:
      - {seat: 0, goal: dark-pipes}
      - {seat: 1, goal: light-pipes}
      - {seat: 2, goal: light-floors}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 2, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[], [cap, cap], []]}
      - {seat: 1, goal: light-pipes, refused: goal-unavailable}
      - {seat: 1, goal: dark-pipes}
      - {seat: 0, goal: light-pipes, refused: out-of-turn}
      - {seat: 2, goal: dark-pipes, refused: goal-unavailable}
      - {seat: 2, keep: true, refused: wrong-phase}
      - {seat: 2, goal: light-pipes}
      - {seat: 0, goal: light-floors}
      - {seat: 2, play: cap, at: [0, 0]}
      - {seat: 0, play: cap, at: [3, 0], facing: west, took: [[], [], [cap, cap]]}
    scores: [0, 2, 2]
    winners: [1, 2]

  - name: a sweep brings a choice in teams too
    rule: [R19, R18]
    variant: teams
    order: [cap, cap, cap, cap]
    events:
      - {seat: 0, goal: dark-pipes}
      - {seat: 1, goal: light-pipes}
      - {seat: 2, goal: light-floors}
      - {seat: 3, goal: dark-floors}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 2, discard: []}
      - {seat: 3, discard: []}
      - {reshuffle: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[], [cap, cap], [], []]}
      - {seat: 1, keep: true}
      - {seat: 2, play: cap, at: [0, 0]}
      - {seat: 3, play: cap, at: [3, 0], facing: west, took: [[], [cap, cap], [], []]}
    scores: [0, 4, 0, 0]
    winners: [1, 3]

  - name: a sweep brings no choice in the basic game
    rule: [R19, R15]
    variant: pipes
    order: [cap, cap, cap]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 0, play: cap, at: [0, 0]}
    scores: [2, 0]
    winners: [0]

  - name: a house rule lets a sweep swap the goals of the basic game
    rule: R19
    rules: {sweep_choice: always}
    variant: pipes
    order: [cap, cap, cap, cap]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 1, goal: light-floors, refused: goal-unavailable}
      - {seat: 1, goal: light-pipes}
      - {seat: 0, goal: dark-pipes}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[], [cap, cap]]}
    scores: [2, 2]
    winners: [0, 1]

  - name: a house rule takes the choice away
    rule: R19
    rules: {sweep_choice: never}
    variant: open
    order: [cap, cap, cap]
    events:
      - {seat: 0, goal: light-pipes}
      - {seat: 1, goal: dark-floors}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 0, play: cap, at: [0, 0]}
    scores: [2, 0]
    winners: [0]

# Whole games: the deal, the draw, the variants and the score. A play without `took` takes nothing.
# Where each seat is dealt one card, the cards are laid in the order of the shuffle.
cards:
  - {id: blank, dark: &wide [W-NW-NE-E-SE-SW], floors: dark}
  - {id: spare, dark: *wide, floors: dark}
  - {id: pale, dark: *wide, floors: light}
  - {id: tip, dark: *wide, floors: [dark, dark, dark, light, dark, dark]}
  - {id: dark-tip, dark: *wide, floors: [light, light, light, dark, light, light]}
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark, twin: true}
  - {id: straight, light: [W-E], dark: [NW-NE-SE-SW], floors: dark, twin: true}

games:
  - name: the basic game, from the deal to a tie
    rule: [R1, D3, D4, R12, R13, R15, D10]
    variant: pipes
    order: [cap, cap, blank, blank, blank, spare, spare, spare, spare,
            cap-twin, blank, blank, blank, blank, spare, spare, spare, spare,
            cap-twin, cap]
    events:
      - {seat: 0, holds: [cap, cap, blank, blank, blank, spare, spare, spare, spare]}
      - {seat: 0, goal: dark-pipes, refused: wrong-phase}
      - {seat: 0, play: blank, at: [0, 0], refused: wrong-phase}
      - {seat: 1, discard: [spare, spare, spare, spare], refused: out-of-turn}
      - {seat: 0, discard: [spare, spare, spare], refused: wrong-discard}
      - {seat: 0, discard: [spare, spare, spare, spare, blank], refused: wrong-discard}
      - {seat: 0, discard: [cap, cap, cap, spare], refused: not-in-hand}
      - {seat: 0, discard: [spare, spare, spare, spare]}
      - {seat: 1, discard: [spare, spare, spare, spare]}
      - {seat: 0, play: spare, at: [0, 0], refused: not-in-hand}
      - {seat: 0, play: blank, at: [0, 4]}
      - {seat: 0, holds: [cap, cap, blank, blank, cap-twin]}
      - {seat: 1, play: cap-twin, at: [0, 2]}
      - {seat: 1, holds: [blank, blank, blank, blank, cap]}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 0, holds: [cap, blank, blank, cap-twin]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
      - {seat: 0, play: cap-twin, at: [3, 2], facing: west, took: [[], [cap-twin, cap-twin]]}
      - {seat: 1, play: blank, at: [2, 4]}
      - {seat: 0, play: blank, at: [4, 4]}
      - {seat: 1, play: blank, at: [6, 4]}
      - {seat: 0, play: blank, at: [8, 4]}
      - {seat: 1, play: blank, at: [10, 4]}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: blank, at: [12, 4]}
      - {seat: 0, play: spare, at: [0, 8], refused: game-over}
    scores: [2, 2]
    winners: [0, 1]

  - name: floors, in which seat 0 has the odd last turn and wins
    rule: [R16, R13, R14]
    rules: &one-card {deal: 1, hand: 1}
    variant: floors
    order: [tip, blank, dark-tip, pale, tip]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: tip, at: [0, 0]}
      - {seat: 1, play: blank, at: [2, 0], took: [[tip], []]}
      - {seat: 0, play: dark-tip, at: [0, 3]}
      - {seat: 1, play: pale, at: [2, 3], took: [[], [dark-tip]]}
      - {seat: 0, play: tip, at: [5, 0], facing: west, took: [[tip], []]}
    scores: [2, 1]
    winners: [0]

  - name: three players pick free goals in turn, then discard for good
    rule: [R17, D4, D3]
    rules: &two-cards {deal: 2, hand: 1}
    variant: open
    players: 3
    order: [cap, spare, blank, spare, cap, spare]
    events:
      - {seat: 0, holds: [cap, spare]}
      - {seat: 0, discard: [spare], refused: wrong-phase}
      - {seat: 0, goal: dark-floors}
      - {seat: 2, goal: dark-pipes, refused: out-of-turn}
      - {seat: 1, goal: dark-floors, refused: goal-unavailable}
      - {seat: 1, goal: light-pipes}
      - {seat: 2, goal: dark-pipes}
      - {seat: 0, discard: [spare]}
      - {seat: 1, discard: [spare]}
      - {seat: 2, discard: [spare]}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: blank, at: [0, 3]}
      - {seat: 2, play: cap, at: [3, 0], facing: west, took: [[], [cap, cap], []]}
    scores: [0, 2, 0]
    winners: [1]

  - name: four players draw their discards again
    rule: [R2, R17]
    rules: *two-cards
    variant: open
    players: 4
    order: [blank, cap, blank, cap, blank, spare, blank, spare, pale]
    events:
      - {seat: 0, goal: light-floors}
      - {seat: 1, goal: dark-floors}
      - {seat: 2, goal: dark-pipes}
      - {seat: 3, goal: light-pipes}
      - {seat: 0, discard: [cap]}
      - {seat: 1, discard: [cap]}
      - {seat: 2, discard: [spare]}
      - {seat: 3, discard: [spare]}
      - {reshuffle: [spare, cap, cap, pale, spare]}
      - {seat: 0, play: blank, at: [0, 3]}
      - {seat: 1, play: blank, at: [2, 3]}
      - {seat: 2, play: blank, at: [4, 3]}
      - {seat: 3, play: blank, at: [6, 3]}
      - {seat: 0, play: spare, at: [8, 3]}
      - {seat: 1, play: cap, at: [0, 0]}
      - {seat: 2, play: cap, at: [3, 0], facing: west, took: [[], [], [], [cap, cap]]}
      - {seat: 3, play: pale, at: [0, 0]}
      - {seat: 0, play: spare, at: [10, 3]}
    scores: [0, 0, 0, 2]
    winners: [3]

  - name: opposite partners pool their points and beat the best single score
    rule: [R18, D11]
    rules: *one-card
    variant: teams
    order: [blank, cap, cap, tip, tip, cap-twin, straight-twin, cap-twin]
    events:
      - {seat: 0, goal: light-pipes}
      - {seat: 1, goal: dark-pipes}
      - {seat: 2, goal: light-pipes, refused: goal-unavailable}
      - {seat: 2, goal: light-floors}
      - {seat: 3, goal: dark-floors}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 2, discard: []}
      - {seat: 3, discard: []}
      - {reshuffle: [tip, cap-twin, straight-twin, cap-twin]}
      - {seat: 0, play: blank, at: [0, 3]}
      - {seat: 1, play: cap, at: [0, 0]}
      - {seat: 2, play: cap, at: [3, 0], facing: west, took: [[cap, cap], [], [], []]}
      - {seat: 3, play: tip, at: [0, 0]}
      - {seat: 0, play: tip, at: [3, 0], facing: west, took: [[], [], [tip, tip], []]}
      - {seat: 1, play: cap-twin, at: [0, 0]}
      - {seat: 2, play: straight-twin, at: [2, 0]}
      - {seat: 3, play: cap-twin, at: [5, 0], facing: west, took: [[], [cap-twin, straight-twin, cap-twin], [], []]}
    scores: [2, 3, 2, 0]
    winners: [0, 2]

  - name: a head start wins the game, and is no part of the scores
    rule: R14
    rules: {deal: 1, hand: 1, head_start: {pipes: [0, 2.5], floors: [9, 0]}}
    variant: pipes
    order: [cap, cap]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: cap, at: [0, 0]}
      - {seat: 1, play: cap, at: [3, 0], facing: west, took: [[cap, cap], []]}
    scores: [2, 0]
    winners: [1]

  - name: partners pool their head starts, and can tie with them
    rule: [R14, R18, D10]
    rules: {deal: 1, hand: 1, head_start: {teams: [0, 1.5, 0, 0.5]}}
    variant: teams
    order: [blank, cap, cap, blank]
    events:
      - {seat: 0, goal: light-pipes}
      - {seat: 1, goal: dark-pipes}
      - {seat: 2, goal: light-floors}
      - {seat: 3, goal: dark-floors}
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 2, discard: []}
      - {seat: 3, discard: []}
      - {reshuffle: []}
      - {seat: 0, play: blank, at: [0, 3]}
      - {seat: 1, play: cap, at: [0, 0]}
      - {seat: 2, play: cap, at: [3, 0], facing: west, took: [[cap, cap], [], [], []]}
      - {seat: 3, play: blank, at: [0, 6]}
    scores: [2, 0, 0, 0]
    winners: [0, 1, 2, 3]

  - name: a column stops being one when a wall is picked up  # the column is [0, 0]
    rule: D6
    rules: *one-card
    variant: pipes
    order: [straight, blank, blank, cap-twin, cap, blank]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 0, play: straight, at: [-2, 0]}
      - {seat: 1, play: blank, at: [0, -1], facing: north}
      - {seat: 0, play: blank, at: [0, 1], facing: south}
      - {seat: 1, play: cap-twin, at: [2, 0], facing: west, took: [[], [cap-twin]]}
      - {seat: 0, play: cap, at: [-4, 0]}
      - {seat: 1, play: blank, at: [1, 0], took: [[cap, straight], []]}
    scores: [2, 1]
    winners: [0]

cards:
  - {id: ends, light: [W, E], dark: [NW-NE, SW-SE], floors: light}
  - {id: turn, light: [NW-NE], dark: [W-E, SW-SE], floors: dark}
rules: {columns_bound_floors: false}
cases:
  - name: two caps make a set
    rule: R7
    goals: [light-pipes, dark-pipes]
    table: [{card: ends, at: [0, 0], facing: east}]
    play: {seat: 1, card: ends, at: [2, 0], facing: east}
    expect: {legal: true, took: [[ends, ends], []]}
  - name: colours must match
    rule: [R5, R3]
    goals: [light-pipes, dark-pipes]
    table: [{card: ends, at: [0, 0], facing: east}]
    play: {seat: 0, card: turn, at: [2, 0], facing: east}
    expect: {legal: false, reason: mismatch}
  - name: a card of the deck
    goals: [dark-pipes, light-pipes]
    table: [{card: ends, at: [0, 0], facing: east}]
    play: {seat: 0, card: 7, at: [1, -1], facing: west}
    expect: {legal: true, took: [[7, ends], []]}
games:
  - name: a game of two cards
    rules: {deal: 1, hand: 1}
    variant: pipes
    order: [ends, ends]
    events:
      - {seat: 0, discard: []}
      - {seat: 1, discard: []}
      - {seat: 1, holds: [ends]}
      - {seat: 0, play: ends, at: [0, 0], facing: east}
      - {seat: 1, play: ends, at: [1, 0], facing: east, refused: overlap}
      - {seat: 1, play: ends, at: [2, 0], facing: east, took: [[ends, ends], []]}
    scores: [2, 0]
    winners: [0]

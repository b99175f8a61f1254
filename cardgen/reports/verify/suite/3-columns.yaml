# Columns. Unless a comment says otherwise, the empty square is [0, 0].
cards:
  - {id: blank, dark: [W-NW-NE-E-SE-SW], floors: dark}
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark, twin: true}
  - {id: side-cap, light: [NW], dark: [W-NE-E-SE-SW], floors: dark}
  - {id: straight, light: [W-E], dark: [NW-NE-SE-SW], floors: dark}

cases:
  - name: a column closes a pipe, though its diagonal neighbours are empty
    rule: [R8, D6]
    goals: &pipes [light-pipes, dark-pipes]
    table:
      - &above {card: blank, at: [0, -1], facing: north}
      - &below {card: blank, at: [0, 1], facing: south}
      - &right {card: blank, at: [1, 0], facing: east}
    play: {seat: 0, card: cap, at: [-2, 0], facing: east}
    expect: &cap-taken {legal: true, took: [[cap], []]}

  - name: a column finished by a card that touches no other
    rule: [R8, R4, D8]
    goals: *pipes
    table: [&cap {card: cap, at: [-2, 0], facing: east}, *above, *below]
    play: {seat: 1, card: blank, at: [1, 0], facing: east}
    expect: *cap-taken

  - name: a column inside a pinwheel
    rule: R8
    goals: *pipes
    table:
      - {card: blank, at: [-1, -1], facing: east}
      - {card: blank, at: [1, -1], facing: south}
      - {card: blank, at: [1, 1], facing: west}
    play: {seat: 0, card: side-cap, at: [-1, 0], facing: south}
    expect: {legal: true, took: [[side-cap], []]}

  - name: four pipes into one column, of both colours
    rule: [R8, D6, R11]
    goals: *pipes
    table: [*cap, {card: cap, at: [2, 0], facing: west}, {card: cap-twin, at: [0, -2], facing: south}]
    play: {seat: 1, card: cap-twin, at: [0, 2], facing: north}
    expect: {legal: true, took: [[cap, cap], [cap-twin, cap-twin]]}

  - name: pipes don't join through a column
    rule: D6
    goals: *pipes
    table: [*cap, *above, *below]
    play: {seat: 0, card: straight, at: [1, 0], facing: east}
    expect: *cap-taken

  - name: three sides and four corners make no column
    rule: D6
    goals: *pipes
    table:
      - *cap
      - {card: blank, at: [-1, -1], facing: east}
      - {card: blank, at: [-1, 1], facing: east}
      - {card: blank, at: [1, -1], facing: north}
    play: {seat: 0, card: blank, at: [1, 1], facing: south}
    expect: &nothing {legal: true, took: [[], []]}

  - name: a two-square hole closes nothing  # [0, 0] and [1, 0]
    rule: D6
    goals: *pipes
    table: [*cap, {card: blank, at: [0, -1], facing: east}, {card: blank, at: [0, 1], facing: east}]
    play: {seat: 0, card: blank, at: [2, 0], facing: east}
    expect: *nothing

  - name: a pipe between two columns is a set of one card  # [0, 0] and [-3, 0]
    rule: R8
    goals: *pipes
    table:
      - *above
      - *below
      - *right
      - {card: blank, at: [-3, -1], facing: north}
      - {card: blank, at: [-3, 1], facing: south}
      - {card: blank, at: [-4, 0], facing: west}
    play: {seat: 0, card: straight, at: [-2, 0], facing: east}
    expect: {legal: true, took: [[straight], []]}

  - name: a column at one end leaves the other open
    rule: [R7, R8]
    goals: *pipes
    table: [*above, *below, *right]
    play: {seat: 0, card: straight, at: [-2, 0], facing: east}
    expect: *nothing

  - name: a column closes a pipe even where it bounds no floor
    rule: R8
    rules: {columns_bound_floors: false}
    goals: *pipes
    table: [*above, *below, *right]
    play: {seat: 0, card: cap, at: [-2, 0], facing: east}
    expect: *cap-taken

# Pipe sets, and who picks them up.
cards:
  - {id: blank, dark: [W-NW-NE-E-SE-SW], floors: dark}
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark, twin: true}
  - {id: straight, light: [W-E], dark: [NW-NE-SE-SW], floors: dark}
  - {id: arch, light: [NW-NE], dark: [W-E-SE-SW], floors: dark}
  - {id: branched-arch, light: [NW-NE-E], dark: [W-SE-SW], floors: dark}
  - {id: prongs, light: [NW, NE], dark: [W-E-SE-SW], floors: dark}
  - {id: crossing, light: [W-E, NW-SW], dark: [NE-SE], floors: dark}
  - {id: ends, light: [W, E], dark: [NW-NE-SE-SW], floors: dark}
  - {id: split, light: [W], dark: [E, NW-NE-SE-SW], floors: dark}
  - {id: bypass, light: [NW], dark: [W-E, NE-SE-SW], floors: dark}
  - {id: pair, light: [NW], dark: [NE, W-E-SE-SW], floors: dark}
  - {id: other-pair, light: [NE], dark: [NW, W-E-SE-SW], floors: dark}

cases:
  - name: two caps make a set
    rule: [R7, R10]
    goals: &pipes [light-pipes, dark-pipes]
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 0, card: cap, at: [3, 0], facing: west}
    expect: {legal: true, took: [[cap, cap], []]}

  - name: a pipe that faces an empty square leaks
    rule: R7
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 0, card: straight, at: [2, 0], facing: east}
    expect: &nothing {legal: true, took: [[], []]}

  - name: a pipe that is capped at one end still leaks at the other
    rule: R7
    goals: *pipes
    table: [{card: straight, at: [0, 0], facing: east}]
    play: {seat: 0, card: cap, at: [3, 0], facing: west}
    expect: *nothing

  - name: a card in the middle closes a set
    rule: R7
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}, {card: cap, at: [5, 0], facing: west}]
    play: {seat: 0, card: straight, at: [2, 0], facing: east}
    expect: {legal: true, took: [[cap, straight, cap], []]}

  - name: a loop is a set
    rule: R7
    goals: *pipes
    table: [{card: arch, at: [0, 0], facing: east}]
    play: {seat: 0, card: arch, at: [1, -1], facing: west}
    expect: {legal: true, took: [[arch, arch], []]}

  - name: a loop with an open branch leaks
    rule: R7
    goals: *pipes
    table: [{card: arch, at: [0, 0], facing: east}]
    play: {seat: 0, card: branched-arch, at: [1, -1], facing: west}
    expect: *nothing

  - name: a loop with a capped branch is a set
    rule: R7
    goals: *pipes
    table: [{card: arch, at: [0, 0], facing: east}, {card: branched-arch, at: [1, -1], facing: west}]
    play: {seat: 0, card: cap, at: [-2, -1], facing: east}
    expect: {legal: true, took: [[arch, branched-arch, cap], []]}

  - name: two pipes of one card in one set
    rule: [D1, R7, D8]
    goals: *pipes
    table: [{card: prongs, at: [0, 0], facing: east}]
    play: {seat: 0, card: arch, at: [1, -1], facing: west}
    expect: {legal: true, took: [[prongs, arch], []]}

  - name: pipes that cross don't join, so one leaks while the other is a set
    rule: D1
    goals: *pipes
    table: [{card: crossing, at: [0, 0], facing: east}, {card: cap, at: [-2, 0], facing: east}]
    play: {seat: 0, card: cap, at: [3, 0], facing: west}
    expect: {legal: true, took: [[cap, crossing, cap], []]}

  - name: a card in two sets of one player counts once
    rule: [R10, D8, R14]
    goals: *pipes
    table: [{card: cap, at: [-2, 0], facing: east}, {card: cap, at: [3, 0], facing: west}]
    play: {seat: 0, card: ends, at: [0, 0], facing: east}
    expect: {legal: true, took: [[cap, ends, cap], []]}

  - name: a card in sets of two players goes to the mover
    rule: R10
    goals: *pipes
    table: &rivals [{card: cap, at: [-2, 0], facing: east}, {card: cap-twin, at: [3, 0], facing: west}]
    play: {seat: 1, card: split, at: [0, 0], facing: east}
    expect: {legal: true, took: [[cap], [split, cap-twin]]}

  - name: after the mover, the next seat clockwise picks up
    rule: R10
    goals: [light-pipes, light-floors, dark-pipes]
    table: *rivals
    play: {seat: 1, card: split, at: [0, 0], facing: east}
    expect: {legal: true, took: [[cap], [], [split, cap-twin]]}

  - name: clockwise goes on from the last seat to the first
    rule: R10
    goals: [light-pipes, dark-pipes, dark-floors, light-floors]
    table: *rivals
    play: {seat: 3, card: split, at: [0, 0], facing: east}
    expect: {legal: true, took: [[cap, split], [cap-twin], [], []]}

  - name: a broken set's remainder is taken, even in two parts
    rule: R11
    goals: *pipes
    table:
      - {card: cap-twin, at: [-2, 0], facing: east}
      - {card: cap-twin, at: [3, 0], facing: west}
      - {card: cap, at: [0, -2], facing: south}
    play: {seat: 0, card: bypass, at: [0, 0], facing: east}
    expect: {legal: true, took: [[cap, bypass], [cap-twin, cap-twin]]}

  - name: nothing may be left of a broken set
    rule: R11
    goals: *pipes
    table: [{card: pair, at: [0, 0], facing: east}]
    play: {seat: 1, card: other-pair, at: [1, -1], facing: west}
    expect: {legal: true, took: [[], [pair, other-pair]]}

  - name: a set goes to its goal's holder, whoever closed it
    rule: [R10, D8]
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 1, card: cap, at: [3, 0], facing: west}
    expect: {legal: true, took: [[cap, cap], []]}

  - name: a card that only touches a set stays
    rule: D8
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}, {card: blank, at: [1, 1], facing: east}]
    play: {seat: 0, card: cap, at: [3, 0], facing: west}
    expect: {legal: true, took: [[cap, cap], []]}

  - name: an old set is picked up after a play far away
    rule: D8
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}, {card: cap, at: [3, 0], facing: west}]
    play: {seat: 1, card: blank, at: [8, 4], facing: east}
    expect: {legal: true, took: [[cap, cap], []]}

  - name: a set whose goal nobody holds stays
    rule: D9
    goals: [dark-pipes, light-floors]
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 0, card: cap, at: [3, 0], facing: west}
    expect: *nothing

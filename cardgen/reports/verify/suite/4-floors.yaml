# Floor sets. Six floor colours are those of the wedges W, NW, NE, E, SE and SW.
cards:
  - {id: dark, dark: &wide [W-NW-NE-E-SE-SW], floors: dark}
  - {id: light, dark: *wide, floors: light}
  - {id: tip, dark: *wide, floors: [dark, dark, dark, light, dark, dark]}
  - {id: dark-tip, dark: *wide, floors: [light, light, light, dark, light, light]}
  - {id: corner, dark: *wide, floors: [light, dark, dark, dark, dark, light]}
  - {id: diagonal, dark: *wide, floors: [dark, light, dark, dark, light, dark]}
  - {id: east-band, dark: *wide, floors: [dark, dark, light, dark, light, dark]}
  - {id: west-band, light: [W-E], dark: [NW-NE-SE-SW], floors: [dark, light, dark, dark, dark, light]}
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark}
  - {id: cap-on-tip, light: [E], dark: [W-NW-NE-SE-SW], floors: [dark, dark, dark, light, dark, dark]}

cases:
  - name: a one-card floor set, without the card just laid
    rule: [R9, D8]
    goals: &floors [light-floors, dark-floors]
    table: [&tip {card: tip, at: [-2, 0], facing: east}]
    play: {seat: 0, card: dark, at: [0, 0], facing: east}
    expect: &tip-taken {legal: true, took: [[tip], []]}

  - name: a plain card bounded all round is a set
    rule: R9
    goals: *floors
    table:
      - &top {card: dark, at: [0, -1], facing: east}
      - &bottom {card: dark, at: [0, 1], facing: east}
      - {card: dark, at: [-2, 0], facing: east}
      - {card: dark, at: [2, 0], facing: east}
    play: {seat: 0, card: light, at: [0, 0], facing: east}
    expect: {legal: true, took: [[light], []]}

  - name: a floor runs on from card to card
    rule: R9
    goals: *floors
    table: [*tip]
    play: {seat: 0, card: tip, at: [1, 0], facing: west}
    expect: {legal: true, took: [[tip, tip], []]}

  - name: a floor that runs on into an open one leaks
    rule: R9
    goals: *floors
    table: [*tip]
    play: {seat: 0, card: light, at: [0, 0], facing: east}
    expect: &nothing {legal: true, took: [[], []]}

  - name: two floor sets bound each other
    rule: [R9, R11]
    goals: *floors
    table: [*tip]
    play: {seat: 0, card: dark-tip, at: [1, 0], facing: west}
    expect: {legal: true, took: [[tip], [dark-tip]]}

  - name: a floor runs on under a pipe
    rule: [R9, D2]
    goals: *floors
    table: [{card: west-band, at: [0, 0], facing: east}, *top]
    play: {seat: 0, card: dark, at: [0, 1], facing: east}
    expect: {legal: true, took: [[west-band], []]}

  - name: wedges NW and SW are one patch
    rule: D2
    goals: *floors
    table: [*top]
    play: {seat: 0, card: west-band, at: [0, 0], facing: east}
    expect: *nothing

  - name: wedges NE and SE are one patch
    rule: D2
    goals: *floors
    table: [*bottom]
    play: {seat: 0, card: east-band, at: [0, 0], facing: east}
    expect: *nothing

  - name: wedges SW and W are one patch
    rule: D2
    goals: *floors
    table: [*bottom]
    play: {seat: 0, card: corner, at: [0, 0], facing: east}
    expect: *nothing

  - name: wedges NW and SE meet only at a corner, and are two patches
    rule: [D2, D7]
    goals: *floors
    table: [*top]
    play: {seat: 0, card: diagonal, at: [0, 0], facing: east}
    expect: {legal: true, took: [[diagonal], []]}

  - name: floors of two cards don't join at a corner
    rule: D7
    goals: *floors
    table: [*tip, {card: light, at: [0, 1], facing: east}]
    play: {seat: 0, card: dark, at: [0, 0], facing: east}
    expect: *tip-taken

  - name: an open empty square bounds no floor
    rule: D7
    goals: *floors
    table: []
    play: {seat: 0, card: tip, at: [0, 0], facing: east}
    expect: *nothing

  - name: a column bounds a floor
    rule: D7
    goals: *floors
    table: &three-walls [*tip, {card: dark, at: [0, -1], facing: north}, {card: dark, at: [0, 1], facing: south}]
    play: &fourth-wall {seat: 0, card: light, at: [1, 0], facing: east}
    expect: *tip-taken

  - name: a house rule leaves a floor open at a column
    rule: D7
    rules: {columns_bound_floors: false}
    goals: *floors
    table: *three-walls
    play: *fourth-wall
    expect: *nothing

  - name: a two-square hole bounds no floor
    rule: [D6, D7]
    goals: *floors
    table: [*tip, *top, *bottom]
    play: {seat: 0, card: dark, at: [2, 0], facing: east}
    expect: *nothing

  - name: a floor set breaks a pipe set
    rule: [R10, R11, R17]
    goals: [light-pipes, light-floors]
    table: [{card: cap-on-tip, at: [0, 0], facing: east}]
    play: {seat: 1, card: cap, at: [3, 0], facing: west}
    expect: {legal: true, took: [[cap], [cap-on-tip]]}

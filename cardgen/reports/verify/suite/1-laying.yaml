# Where a card may lie. Every expected result in this folder is worked out from the rules, not taken from the engine.
# In most cards one pipe is the subject, and the other ports form one wide junction that always leaks.
cards:
  - {id: blank, dark: [W-NW-NE-E-SE-SW], floors: dark, twin: true}
  - {id: pale, dark: [W-NW-NE-E-SE-SW], floors: light}
  - {id: cap, light: [E], dark: [W-NW-NE-SE-SW], floors: dark}
  - {id: side-cap, light: [NW], dark: [W-NE-E-SE-SW], floors: dark}

cases:
  - name: the first card lies anywhere
    rule: [R3, R4]
    goals: &pipes [light-pipes, dark-pipes]
    table: []
    play: {seat: 0, card: cap, at: [7, -3], facing: north}
    expect: &nothing {legal: true, took: [[], []]}

  - name: a card need not touch another
    rule: R4
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 1, card: cap, at: [9, 9], facing: east}
    expect: *nothing

  - name: a west square can't lie on a card
    rule: R3
    goals: *pipes
    table: [{card: blank, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank, at: [1, 0], facing: south}
    expect: &overlap {legal: false, reason: overlap}

  - name: an east square can't lie on a card
    rule: R3
    goals: *pipes
    table: [{card: blank, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank, at: [1, -1], facing: south}
    expect: *overlap

  - name: an overlap is named before a mismatch
    rule: [R3, R5]
    goals: *pipes
    table: [{card: blank, at: [0, 0], facing: east}, {card: blank, at: [0, 1], facing: east}]
    play: {seat: 0, card: blank-twin, at: [1, 0], facing: east}
    expect: *overlap

  - name: a light pipe can't meet a dark one
    rule: R5
    goals: *pipes
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank, at: [2, 0], facing: east}
    expect: &mismatch {legal: false, reason: mismatch}

  - name: both ports of a long edge must match
    rule: R5
    goals: *pipes
    table: [{card: side-cap, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank, at: [0, -1], facing: east}
    expect: *mismatch

  - name: pipes must match when the goals are floors
    rule: [R5, R16]
    goals: [light-floors, dark-floors]
    table: [{card: cap, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank, at: [2, 0], facing: south}
    expect: *mismatch

  - name: cards that meet at a corner need not match
    rule: R5
    goals: *pipes
    table: [{card: blank, at: [0, 0], facing: east}]
    play: {seat: 1, card: blank-twin, at: [2, 1], facing: east}
    expect: *nothing

  - name: a light floor may meet a dark one
    rule: R6
    goals: [light-floors, dark-floors]
    table: [{card: blank, at: [0, 0], facing: east}]
    play: {seat: 1, card: pale, at: [0, 1], facing: east}
    expect: *nothing

  - name: the grid has no edge
    rule: D5
    goals: *pipes
    table: [{card: cap, at: [-1000000, 2000000], facing: east}]
    play: {seat: 0, card: cap, at: [-999997, 2000000], facing: west}
    expect: {legal: true, took: [[cap, cap], []]}

  - name: facing south, port NW points to the right
    rule: D5
    goals: *pipes
    table: [{card: cap, at: [2, 0], facing: west}]
    play: {seat: 0, card: side-cap, at: [0, 0], facing: south}
    expect: {legal: true, took: [[cap, side-cap], []]}

  - name: facing north, port NW points to the left
    rule: D5
    goals: *pipes
    table: [{card: cap, at: [-2, 0], facing: east}]
    play: {seat: 0, card: side-cap, at: [0, 0], facing: north}
    expect: {legal: true, took: [[cap, side-cap], []]}

  - name: facing west, port NW points down
    rule: D5
    goals: *pipes
    table: [{card: side-cap, at: [0, 0], facing: east}]
    play: {seat: 0, card: side-cap, at: [0, -1], facing: west}
    expect: {legal: true, took: [[side-cap, side-cap], []]}

  - name: a card doesn't fit where only its mirror image would
    rule: D5
    goals: *pipes
    table: [{card: side-cap, at: [0, 0], facing: east}]
    play: {seat: 0, card: side-cap, at: [1, -1], facing: west}
    expect: *mismatch

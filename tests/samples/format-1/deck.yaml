format: 1
name: Sample works
rules: {deal: 3, hand: 2, columns_bound_floors: false, sweep_choice: always, cards_used: 12}
print: {paper: letter}
theme: {}
cards:
  - id: bridge
    light: [W-E]
    dark: [NW-SW, NE, SE]
    floors: [light, dark]
    count: 2
    twin: true
  - {id: 7, light: [W, E], dark: [NW-NE, SW-SE], floors: light, count: 3, twin: true}
  - {id: no, light: [W-NW-SW], dark: [NE-E, SE], floors: [dark, light, light, light, light, light], count: 2, twin: true}

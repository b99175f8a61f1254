# The deep deck with the most sweeps that we found. standard-deck.md compares it with the standard deck.
format: 1
name: More sweeps
cards:
  - {id: c1, light: [W-E, NE], dark: [NW-SE-SW], floors: [light, light, dark, dark, light, light], twin: true}
  - {id: c2, light: [W-NE, SW], dark: [NW, E-SE], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: c3, light: [W-NW, NE-E], dark: [SE-SW], floors: [dark, light, light, dark, dark, light], twin: true}
  - {id: c4, light: [W-E-SW], dark: [NW-NE, SE], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: c5, light: [W-SW, NW-SE], dark: [NE-E], floors: [dark, dark, dark, light, dark, dark], twin: true}
  - {id: c6, light: [W-NE-SE], dark: [NW-SW, E], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: c7, light: [NE-E], dark: [W-NW-SE-SW], floors: [light, dark, light, dark, light, light], twin: true}
  - {id: c8, light: [NW-NE-SW, E-SE], dark: [W], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: c9, light: [W-SW, NE-E], dark: [NW-SE], floors: [dark, light, light, light, light, light], twin: true}
  - {id: c10, light: [SE-SW], dark: [W-NW-NE-E], floors: [light, dark, dark, dark, dark, dark], twin: true}
  - {id: c11, light: [NE-E-SE], dark: [W-NW-SW], floors: [light, dark, dark, dark, dark, light], twin: true}
  - {id: c12, light: [NW, E], dark: [W-SW, NE-SE], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: c13, light: [NW, SW], dark: [W-NE, E-SE], floors: [light, dark, light, light, light, dark], twin: true}
  - {id: c14, light: [W, NW-NE, SW], dark: [E-SE], floors: [dark, light, light, light, light, dark], twin: true}
  - {id: c15, light: [W-SW, NW-NE], dark: [E-SE], floors: [light, light, dark, light, dark, light], twin: true}
  - {id: c16, light: [W-NW], dark: [NE-E, SE-SW], floors: [light, dark, dark, light, light, dark], twin: true}
  - {id: c17, light: [W-NE-SW], dark: [NW, E-SE], floors: [dark, light, dark, dark, dark, light], twin: true}
  - {id: c18, light: [W-NW-SW, E-SE], dark: [NE], floors: [dark, light, light, dark, light, dark], twin: true}
  - {id: c19, light: [NE-E], dark: [W-SW, NW, SE], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: c20, dark: [W-NW-NE-SW, E-SE], floors: [light, dark, dark, dark, dark, light], twin: true}
  - {id: c21, light: [W-NW, E-SE], dark: [NE-SW], floors: [light, dark, dark, dark, dark, light], twin: true}
  - {id: c22, light: [W-SE], dark: [NW-NE, E-SW], floors: [dark, light, dark, dark, dark, light], twin: true}
  - {id: c23, light: [W-NW-SW], dark: [NE-E-SE], floors: [dark, dark, dark, light, light, dark], twin: true}
  - {id: c24, light: [NE, E-SE], dark: [W-NW-SW], floors: [dark, dark, dark, light, light, light], twin: true}

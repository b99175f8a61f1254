# The other side of the trade-off in balancing.md: the seats are nearly even, but the goals are not.
name: Even seats
cards:
  - {id: card-1, light: [W-NW], dark: [NE-SW, E-SE], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-2, light: [W-NW-NE, E-SE], dark: [SW], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-3, light: [W-SW, NW-NE-E], dark: [SE], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: card-4, light: [W-NW, NE-E], dark: [SE-SW], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-5, light: [W-NW-SW, NE-SE], dark: [E], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-6, light: [W-NW, NE-SE], dark: [E-SW], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-7, light: [W-SW, NW-SE, NE-E], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-8, dark: [W-SW, NW-NE, E-SE], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-9, light: [W-NW, E-SE], dark: [NE-SW], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-10, light: [W-NW, E-SW], dark: [NE-SE], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-11, light: [W-NW-E], dark: [NE-SE, SW], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-12, light: [W-SW, NW-SE], dark: [NE-E], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-13, light: [W-NW, SE], dark: [NE-E, SW], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-14, light: [W-NW, SW], dark: [NE-E-SE], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-15, light: [W-SW, NE-E], dark: [NW-SE], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-16, light: [W-E, NE], dark: [NW-SE, SW], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-17, light: [W-SW, NE-SE], dark: [NW-E], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-18, light: [W-NE-SE], dark: [NW, E-SW], floors: [light, light, light, dark, dark, dark], twin: true}
  - {id: card-19, light: [W-E], dark: [NW-NE, SE-SW], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-20, light: [W-SE-SW], dark: [NW, NE-E], floors: [dark, dark, dark, light, light, light], twin: true}
  - {id: card-21, light: [W-SW, NE-E], dark: [NW-SE], floors: [dark, light, light, light, dark, dark], twin: true}
  - {id: card-22, light: [W-NW, NE-SE], dark: [E-SW], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-23, light: [NW-SW, NE-E], dark: [W-SE], floors: [light, dark, dark, dark, light, light], twin: true}
  - {id: card-24, light: [W-NW, NE], dark: [E-SE-SW], floors: [dark, dark, dark, light, light, light], twin: true}

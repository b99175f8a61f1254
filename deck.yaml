format: 1
name: Waterworks
cards:
  - {id: straight-caps, light: [W-E], dark: [NW, NE, SE, SW], floors: light, twin: true}
  - {id: bridge, light: [W-E], dark: [NW-SW, NE, SE], floors: [light, dark], twin: true}
  - {id: double-bridge, light: [W-E], dark: [NW-SW, NE-SE], floors: dark, twin: true}
  - {id: ends, light: [W, E], dark: [NW-NE, SW-SE], floors: light, twin: true}
  - {id: bends, light: [W-NW, E-SE], dark: [NE, SW], floors: [light, light, dark, light, light, light], twin: true}
  - {id: elbows, light: [W-NW, NE], dark: [E-SE, SW], floors: [dark, light], twin: true}
  - {id: tee, light: [W-NW-SW], dark: [NE-E, SE], floors: [light, dark], twin: true}
  - {id: long-tee, light: [W-NE-E], dark: [NW, SW-SE], floors: [dark, light, light, light, light, light], twin: true}
  - {id: cross, light: [W-NW-E-SW], dark: [NE, SE], floors: light, twin: true}
  - {id: stops, light: [W, NW, SE], dark: [NE, E, SW], floors: [light, dark, dark, light, light, light], twin: true}
  - {id: snake, light: [NW-SE, W], dark: [NE-E, SW], floors: [dark, light], twin: true}
  - {id: hook, light: [W-NE, E], dark: [NW, SW-SE], floors: dark, twin: true}
  - {id: hook-bridge, light: [W-NE, SE], dark: [NW-SW, E], floors: [light, light, light, dark, light, light], twin: true}
  - {id: rungs, light: [NW-SW, E], dark: [NE-SE, W], floors: [dark, light, light, dark, light, light], twin: true}
  - {id: u-turn, light: [NW-NE, W], dark: [E-SE, SW], floors: light, twin: true}
  - {id: corner, light: [W-SW, NW-NE], dark: [E, SE], floors: [light, dark], twin: true}
  - {id: fork, light: [NE-E-SE, W], dark: [NW, SW], floors: [light, dark, light, light, light, light], twin: true}
  - {id: all-bends, light: [W-NW, NE-E], dark: [SW-SE], floors: [light, light, light, light, dark, dark], twin: true}
  - {id: plain, light: [W-NW, NE-SE, E, SW], floors: dark, twin: true}
  - {id: lone, light: [W-SW, NW-NE, E], dark: [SE], floors: [dark, light], twin: true}
  - {id: lone-end, light: [NW-SW, NE, E-SE], dark: [W], floors: light, twin: true}
  - {id: lone-side, light: [W-E, NE, SW-SE], dark: [NW], floors: [light, light, light, light, light, dark], twin: true}
  - {id: zigzag, light: [W-SE, NE], dark: [NW-E, SW], floors: [light, dark], twin: true}
  - {id: branch, light: [NW-NE-SE], dark: [W-SW, E], floors: dark, twin: true}

"""What players read: the rulebook, the leaflet, the score pad and the puzzles."""

"""Cases, invariants and figures: the means of showing that the rules hold."""

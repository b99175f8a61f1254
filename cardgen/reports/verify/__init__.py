"""`cardgen verify` and `cardgen replay`: the rules' cases, the invariants and recorded games, judged and explained."""

"""Scripted games and invariants: the means of showing that the rules hold."""

"""Exact facts about a deck, found without playing it: mates, holes, colours, odds and closed sets."""

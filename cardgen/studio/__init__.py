"""The studio: a local page to edit, print and play a deck. It draws nothing and knows no rule itself."""

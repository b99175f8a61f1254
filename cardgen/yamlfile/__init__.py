"""Reading, splicing and writing YAML, with line numbers and no knowledge of decks."""

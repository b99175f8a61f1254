"""Reading and writing YAML and the values that users type, with line numbers and no knowledge of decks."""

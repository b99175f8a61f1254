"""The Design and Print tabs: the deck as it is on disk, the edits to it and what they lead to."""

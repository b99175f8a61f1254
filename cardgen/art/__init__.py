"""What the cards look like: faces, backs, player aids, themes and pictures of the table."""

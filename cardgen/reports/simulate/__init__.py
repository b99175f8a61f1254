"""What simulated games say about a deck: the verdict and its figures, for the terminal, JSON, CSV and a web page."""

"""Players that are programs. A bot is given a `View`, so it sees only what its seat may see."""

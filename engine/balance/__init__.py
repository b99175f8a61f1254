"""The search for a fairer deck. docs/balancing.md explains the method."""

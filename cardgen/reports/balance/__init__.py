"""A deck file through the balancer: the new file, and its figures before and after."""

"""Many games at once: what to play, the batches, the statistics and the balancer."""

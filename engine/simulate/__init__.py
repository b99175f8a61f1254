"""Many games at once: what to play, the batches and the statistics."""

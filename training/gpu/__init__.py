"""Training on a CUDA GPU, which evaluates for self-play and learns at the same time."""

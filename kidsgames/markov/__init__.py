"""Markov chains and decisions, solved and sampled. Nothing here knows a board game."""

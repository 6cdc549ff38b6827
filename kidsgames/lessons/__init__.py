"""The pieces that lessons are made of: sliders, experiments, quick checks and comparisons.

May import: analysis, drawing, games, markov, web.

    live piece  controls, with a picture below them that is redrawn as they change
"""

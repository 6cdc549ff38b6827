"""Solves the equations of one component. markov/__init__.py says which solver runs when.

For each state i of the component there is one equation:

    total[i] * x[i] = constant[i] + sum(weight * x[target] for the edges of row i)

NumPy, SciPy and SymPy are imported where they are first needed, so a game opens without them.
"""

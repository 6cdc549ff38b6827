"""Whose a submission is: by its path (`systems`), in a register (`matching`), and among others.

evidence  an id, a login, a name in its path, or the typed name
bundle    all that one student handed in for one sheet
"""

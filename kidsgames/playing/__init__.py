"""A game that people play: in a notebook, in a room of its own, or on the web site.

May import: analysis, drawing, games, markov, web.

    table   a game in progress: who sits where, and every moment so far
    moment  an event, and the state after it
    host    hears a page's wishes, changes the table, and answers with a scene (see web/)
    stage   the part of a scene that stays for a whole game: the board, the pieces, the rules
    frame   one event, for the page to act out before it rests on the scene
    room    a table with a panel for setting up the next game
"""

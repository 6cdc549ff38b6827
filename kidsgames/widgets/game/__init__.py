"""A game that people play on the screen: in a notebook, in a room of its own, or on the web site.

functions.py has `kg.play`, `kg.room` and `kg.review`. A click on a move goes this way:

1. static/game.js sends the action {"do": "move", "move": ...}.
2. `GameComponent.handle`, in component.py, passes it on to the controller.
3. `GameController.handle`, in controller.py, makes the move on the `Table` of table.py, which
   holds the players and the game's history. The dice and the bots then act until the turn ends.
4. view_state.py describes each of those events as an animation frame, and the position that they
   lead to as a view state. It leaves out every hidden hand. The controller sends both.
5. static/game.js plays the frames, and then shows the view state.

A live class's tables use the same controller, with a `Viewer` (viewers.py) for each pupil's device
in place of the one shared screen. finished.py has the record that such a game leaves for a lesson.

rooms.py has the panel that sets up a game, and saves.py writes and reads saved games. For "Was it
luck?", review_figures.py adds up the figures and reviews.py shows them. adviser.py works on those
reviews, and on the coach's advice, without freezing the page.
"""

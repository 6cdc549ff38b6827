// What the forms for setting up games offer. A test checks both lists against the games and the lessons.

// For each game, each board's key, its name, and the number of players that it has room for.
export const BOARDS = {
  "looping": [["tiny", "Tiny park", 6], ["small", "Small park", 6], ["classic", "Classic park", 6]],
  "autofit": [["tiny", "Tiny circuit", 2], ["small", "Small circuit", 2], ["classic", "Classic circuit", 4]]
};

// A lesson counts only the games that were played on its own board, by its own rules.
export const PRESETS = [
  {
    "lessons": ["01c"],
    "label": "Lesson 1c: the oily track, against the computer",
    "setup": {
      "game": "autofit",
      "board": {"name": "The oily track", "ring": 8, "starts": {"blue": 1, "yellow": 5}, "products": {"oil": 2, "polish": 8}, "repairs": {"oil": [2, 4, 6, 8]}},
      "seats": 2, "pupils": 1, "level": "medium"
    }
  },
  {
    "lessons": ["02", "15"],
    "label": "Lessons 2 and 15: alone in the tiny park, with no cards",
    "setup": {"game": "looping", "board": "tiny", "rules": {"draws": false}, "seats": 1, "pupils": 1, "level": "easy"}
  },
  {
    "lessons": ["09"],
    "label": "Lesson 9: pairs in the tiny park, taking turns to start",
    "setup": {"game": "looping", "board": "tiny", "rules": {"draws": false, "first": 0}, "seats": 2, "pupils": 2, "level": "easy"}
  }
];

"""The games: their rules, boards and simple strategies. Standard library only."""

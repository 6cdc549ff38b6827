"""Questions about a game, answered exactly or by simulation. No particular game is named."""

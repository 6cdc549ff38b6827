"""The games on paper, drawn from the same shapes as on the screen."""

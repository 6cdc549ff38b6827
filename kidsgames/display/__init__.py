"""Widgets, plots and tables. Nothing here knows a rule."""

"""A chart is plain data (`data`) with two painters: `svg`, and matplotlib (`figures`)."""

"""Running and grading the course's notebooks."""

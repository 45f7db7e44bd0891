"""A text to the arrays that the networks take."""

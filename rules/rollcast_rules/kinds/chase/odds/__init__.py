"""The odds of a chase."""

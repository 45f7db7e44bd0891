"""Sentences, spelling, and the keys that names are compared by."""

"""An answer as rows, and rows as text."""

"""From the text of a query that only reads to its tree, by recursive descent."""

"""`kg survey`: every paper on a subject, as a table that can be cited."""

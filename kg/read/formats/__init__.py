"""A module a format, each with `read(source, columns)`, which yields papers and skipped records."""

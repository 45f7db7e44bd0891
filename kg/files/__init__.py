"""Finding the shipped files, and writing a file safely."""

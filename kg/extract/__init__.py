"""One paper to one Extraction: a spaCy pipeline around a small fine-tuned transformer."""

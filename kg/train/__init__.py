"""Labels to weights. The only part that imports torch; run it as `python -m kg.train`."""

"""The networks' logits to facts."""

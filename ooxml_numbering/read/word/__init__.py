"""Read Word packages into the paragraph model."""

"""Lists that run on inside one paragraph."""

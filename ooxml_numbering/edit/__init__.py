"""The engine for changes, and the annotated and repaired copies that are made with it."""

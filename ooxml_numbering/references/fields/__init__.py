"""Fields that show a number, and what updating them would give."""

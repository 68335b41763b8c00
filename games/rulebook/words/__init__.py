"""Cards, moves and rule sets in plain words."""

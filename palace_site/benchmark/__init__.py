"""The sections of `palace bench` that need Django; `tournaments.arena.benchmark` gives their shape.

Each runs in a process of its own, with Django set up and migrated on a throwaway data folder.
"""

class BadInput(Exception):
    """The command cannot go on. The message names the cause, and the command exits 2."""

"""The code that runs beside a bot, inside the sandbox.

A bot can change any of it, so it is a convenience and never a guard: the host checks all it says.
"""

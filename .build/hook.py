"""The package's build hook."""

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileEngine(BuildHookInterface):
    """The place where the engine is compiled."""

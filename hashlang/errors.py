"""The one exception that stands for bad input."""


class HashlangError(ValueError):
    """Input that cannot be used. The message names the cause and what would work."""

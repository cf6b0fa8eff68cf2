"""The exceptions that Python does not have already."""


class ParseError(ValueError):
    """A rule or a pattern is malformed, at `line` and `column`, which count from 1."""

    def __init__(self, message: str, line: int, column: int) -> None:
        super().__init__(message, line, column)
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return str(self.args[0])


class InternalError(RuntimeError):
    """One of yester's checks on its own work failed, so no result is given."""

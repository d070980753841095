"""What gfxlens raises and warns."""


class Error(ValueError):
    """The input or an option is bad. For a fault in a text, `line` and `column` count from 1."""

    def __init__(self, message: str, line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.column = column


class InputWarning(UserWarning):
    """The answer rests on something that you should check, such as a guess of the GPU."""

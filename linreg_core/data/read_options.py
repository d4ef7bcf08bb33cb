"""The choices that settle how a file is read, and the error that asks for one."""

from dataclasses import dataclass

from linreg_core.data.limits import MAX_LINES
from linreg_core.data.line_ranges import read_lines
from linreg_core.errors import InputError
from linreg_core.options import Checked, option

_ENCODINGS = (
    *("utf-8", "utf-16", "gb18030", "big5", "cp932", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
)


@dataclass(frozen=True, kw_only=True)
class ReadOptions(Checked):
    # A name or a position from 1. Empty is the first sheet that holds a table.
    sheet: str = option("", str, 0, 200)
    decimal: str = option("auto", words=("auto", "point", "comma"))
    date_order: str = option("auto", words=("auto", "dmy", "mdy", "ymd"))
    transpose: bool = option(False, bool)
    # The line that holds the column names.
    header: int | str = option("auto", int, 1, MAX_LINES, words=("auto", "none"))
    separator: str = option("auto", words=("auto", "comma", "semicolon", "tab", "space", "bar"))
    encoding: str = option("auto", words=("auto", *_ENCODINGS))
    # What the 25 of 25:00 counts.
    clock: str = option("auto", words=("auto", "hours", "minutes"))
    # Whether 01:00 after 23:00 is two hours later.
    run_on: str = option("auto", words=("auto", "yes", "no"))
    # Lines such as "3,7-9", to use or leave out whatever the reader takes them for. If turned, columns.
    use_lines: str = option("", str, 0, 4 * MAX_LINES)
    skip_lines: str = option("", str, 0, 4 * MAX_LINES)
    use_hidden: bool = option(False, bool)

    def __post_init__(self) -> None:
        super().__post_init__()
        if both := self.ticked_in & self.ticked_out:
            raise InputError("data.used_and_skipped", line=min(both))

    @property
    def ticked_in(self) -> frozenset[int]:
        return read_lines(self.use_lines)

    @property
    def ticked_out(self) -> frozenset[int]:
        return read_lines(self.skip_lines)


AUTOMATIC = ReadOptions()


class AmbiguityError(InputError):
    """The file can be read in more than one way. Setting `option` to one of `choices` settles it.

    `choices` is empty where the option is a switch to turn on.
    """

    def __init__(self, code: str, option: str, choices: tuple[str, ...], /, **details: object) -> None:
        super().__init__(code, **details)
        self.option = option
        self.choices = choices

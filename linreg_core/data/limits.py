"""The largest input that is read. Anything past these is refused before it costs time or memory."""

from linreg_core.data.dataset import MAX_ROWS
from linreg_core.errors import InputError

MEGABYTE = 2**20
MAX_BYTES = 20 * MEGABYTE
MAX_COLUMNS = 200
# Room for an empty line after every row, and for notes.
MAX_LINES = 2 * MAX_ROWS + 10_000
MAX_UNPACKED_BYTES = 150 * MEGABYTE
# In all sheets together, the rectangles around the filled cells, which the workbook library holds whole.
MAX_SHEET_CELLS = 5_000_000


def too_many_rows() -> InputError:
    return InputError("data.too_many_rows", most=f"{MAX_ROWS:,}")


def too_large() -> InputError:
    return InputError(
        "data.workbook_too_large", megabytes=MAX_UNPACKED_BYTES // MEGABYTE, cells=f"{MAX_SHEET_CELLS:,}"
    )

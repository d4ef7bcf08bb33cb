"""One step of a run, taken again under Python's tracer: the lines that ran, with what each worked out."""

import re
import sys
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

import numpy as np

from linreg_core.maths import engines, losses, optimizers, textbook
from linreg_core.run import Run

# The static site keeps the source of these, and of no others: see site/inside/bytecode.py.
_SHOWN = {module.__file__ for module in (textbook, optimizers, losses)}
_ASSIGNED = re.compile(r"\s*(?:for (.+) in |([\w, ]+?)(?:: \w+)? \+?= )")
_HINT = re.compile(r": \w+(?= = )")


@dataclass
class Function:
    file: str
    # Its `def` line, without hints or defaults.
    head: str
    # By line number: the code, and what it set. A returned value has the name "".
    lines: dict[int, tuple[str, dict[str, Any]]] = field(default_factory=dict)


def traced_step(run: Run, step: int) -> list[Function]:
    """The functions that lead from `step` to the next, in the order in which they are first called."""
    functions: dict[CodeType, Function] = {}
    running: dict[FrameType, int] = {}

    def watch(frame: FrameType, event: str, returned: Any) -> Any:
        code = frame.f_code
        if code.co_filename not in _SHOWN:
            return None
        head = f"def {code.co_name}({', '.join(code.co_varnames[: code.co_argcount])}):"
        function = functions.setdefault(code, Function(Path(code.co_filename).name, head))
        # What a line has worked out is known only when the next is reached.
        if (number := running.pop(frame, None)) and number not in function.lines:
            line = _source(code.co_filename)[number - 1]
            assigned = _ASSIGNED.match(line)
            names = (assigned[1] or assigned[2]).split(", ") if assigned else []
            values = {name: frame.f_locals[name] for name in names}
            if line.lstrip().startswith("return "):
                values[""] = returned
            function.lines[number] = _HINT.sub("", line), values
        if event == "line":
            running[frame] = frame.f_lineno
        return watch

    engine, state, before = engines.on_rows(run.descent), run.state_at(step), sys.gettrace()
    sys.settrace(watch)
    try:
        with np.errstate(all="ignore"):
            engine(state, 1)
    finally:
        sys.settrace(before)
    return list(functions.values())


@cache
def _source(file: str) -> list[str]:
    return Path(file).read_text("utf-8").splitlines()

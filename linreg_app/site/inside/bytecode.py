"""Compiling ahead of time, so that the browser never has to."""

import ast
import importlib.util
import marshal
from pathlib import Path
from types import CodeType

# Marks a .pyc that is never checked against a source, so the same source always gives the same bytes.
_HEADER = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)
# An entry of a code object's line table: the next eight instructions are on the same line.
_SAME_LINE = b"\xef\x00"
# The page shows these as they run.
_ON_SHOW = ("/maths/textbook.py", "/maths/optimizers.py", "/maths/losses.py")


def replace_sources(folder: str) -> None:
    """Swap each source file for its bytecode."""
    for source in [path for path in Path(folder).rglob("*.py") if not path.as_posix().endswith(_ON_SHOW)]:
        code = lean(source.read_bytes(), str(source.relative_to(folder)))
        source.with_suffix(".pyc").write_bytes(_HEADER + marshal.dumps(code))
        source.unlink()


def lean(source: bytes, name: str) -> CodeType:
    """Without docstrings, assertions, type hints of functions, or line numbers inside a function.

    Every visitor downloads each of these for every function that the snapshot holds.
    """
    tree = _WithoutHints().visit(ast.parse(source))
    return _without_lines(compile(tree, name, "exec", dont_inherit=True, optimize=2))


class _WithoutHints(ast.NodeTransformer):
    """Hints on the fields of a class stay, since dataclasses read them."""

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.AST:
        decorators = [ast.unparse(decorator).rpartition(".")[2] for decorator in node.decorator_list]
        if "overload" in decorators:
            return ast.copy_location(ast.Pass(), node)
        # functools.singledispatch reads them too.
        if "register" not in decorators:
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        return self.generic_visit(node)

    visit_AsyncFunctionDef = visit_FunctionDef


def _without_lines(code: CodeType) -> CodeType:
    inner = (_without_lines(value) if isinstance(value, CodeType) else value for value in code.co_consts)
    return code.replace(co_consts=tuple(inner), co_linetable=_SAME_LINE * (len(code.co_code) // 16 + 1))

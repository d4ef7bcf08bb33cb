"""A teacher's or student's words as Markdown in which nothing but `$...$` formulas has any effect."""

import re
from collections.abc import Iterator
from itertools import accumulate

LONGEST_FORMULA = 400
_DEEPEST = 8

# Only commands that set mathematics: none that links, loads, defines, colours, or takes a length.
COMMANDS = frozenset(
    """
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho
    sigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega
    frac dfrac tfrac binom sqrt sum prod int lim limits min max arg argmin argmax log ln lg exp sin cos tan
    det partial nabla infty ell prime top intercal circ degree angle
    hat widehat bar overline underline tilde widetilde vec dot ddot overbrace underbrace overset underset
    text textbf textit textrm mathrm mathbf mathit mathsf mathbb mathcal boldsymbol bm operatorname
    cdot cdots ldots dots vdots ddots times div pm mp ast star odot oplus otimes cup cap setminus
    le leq leqslant ge geq geqslant lt gt ne neq approx sim simeq equiv propto ll gg coloneqq
    in notin subset subseteq forall exists not neg land lor therefore because perp parallel mid
    to gets mapsto leftarrow rightarrow Leftarrow Rightarrow leftrightarrow Leftrightarrow implies iff
    uparrow downarrow left right big Big bigl bigr Bigl Bigr langle rangle lvert rvert lVert rVert vert Vert
    lfloor rfloor lceil rceil quad qquad displaystyle textstyle boxed
    """.split()  # noqa: SIM905
) | frozenset("\\{}|,;:! %&#_")
_ENVIRONMENT = re.compile(r"\\(?:begin|end)\{(?:[pbvV]?matrix|cases|aligned)\}")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.|$)")
_WORDS_IN_FORMULA = re.compile(r"\\text\w*\{[^{}]*\}")
_CHINESE = re.compile(r"[\u3000-\u9fff\uff00-\uffef]")

# Pandoc's rule, which tells formulas from prices: no space just inside the dollars, no digit just outside.
_DOLLARS = re.compile(
    r"\\\$|\$\$(?P<block>[^$]+)\$\$|(?<![0-9])\$(?P<inline>[^\s$][^$\n]*)(?<!\s)\$(?![0-9])"
)
_NOT_PLAIN = re.compile(r"[!-/:-@\[-`{-~\n]")
# Streamlit looks for addresses, emoji and arrows in text after escapes are read, but only within
# one run of text. This empty span ends a run.
_BREAK = ":small[]"


def pieces(words: str) -> Iterator[tuple[str, bool]]:
    """`words` in order, as (piece, whether it is a formula). A formula that is not allowed stays text."""
    done = at = 0
    while found := _DOLLARS.search(words, at):
        formula = found["block"] or found["inline"]
        if formula and (_is_price(found) or not _is_allowed(formula)):
            at = found.start() + 1
            continue
        yield words[done : found.start()], False
        yield (" ".join(formula.split()), True) if formula else ("$", False)
        done = at = found.end()
    yield words[done:], False


def to_markdown(words: str) -> str:
    lines = "\n".join(words.strip().splitlines())
    return "".join(_formula(piece) if formula else _literal(piece) for piece, formula in pieces(lines))


def _formula(source: str) -> str:
    # A bare % would start a comment, and hide the rest.
    escaped = re.sub(r"(?<!\\)%", r"\\%", source)
    return f"{_BREAK}$${escaped} $$"


def _literal(words: str) -> str:
    return _NOT_PLAIN.sub(lambda found: f"{_BREAK}&#{ord(found[0])};", words)


def _is_price(found: re.Match[str]) -> bool:
    """As in "$5 ($x$ each)", where the second dollar opens a formula."""
    formula, after = found["inline"] or "", found.string[found.end() : found.end() + 1]
    return formula[:1].isdigit() and after.isascii() and (after.isalpha() or after == "\\")


def _is_allowed(formula: str) -> bool:
    if len(formula) > LONGEST_FORMULA or not formula.strip() or "`" in formula:
        return False
    # After a line break, [...] is a length.
    if _CHINESE.search(_WORDS_IN_FORMULA.sub("", formula)) or re.search(r"\\\\\s*\[", formula):
        return False
    depths = accumulate((letter == "{") - (letter == "}") for letter in formula)
    return max(depths) <= _DEEPEST and set(_COMMAND.findall(_ENVIRONMENT.sub(" ", formula))) <= COMMANDS

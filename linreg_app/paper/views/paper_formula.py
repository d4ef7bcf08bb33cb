"""The best fit with no descent: the school formula for a line, or else the normal equation."""

import numpy as np
import streamlit as st

from linreg_app.page import markup
from linreg_app.paper.latex import SUM, Letters, cell, numeral, operand, side_by_side, symbol
from linreg_app.session import Session
from linreg_app.wording.notation import Notation
from linreg_core.paper import NormalEquation, SchoolFormula, normal_equation, school_formula
from linreg_core.paper.shown import rounded
from linreg_core.paper.written import RESULT_DIGITS, written_equation, written_formula
from linreg_core.run import Run

# A larger XᵀX is no help to a person with a pencil.
_LARGEST_MATRIX = 12


def show(session: Session, run: Run, notation: Notation) -> None:
    if not run.problem.quadratic:
        _no_formula(session, run, notation)
        return
    school = len(notation.weights) == 1 and notation.has_intercept and not run.settings.ridge
    markup.text(session.t("paper.school" if school else "paper.normal"), "heading")
    (_school if school else _normal)(session, run, notation)
    markup.text(session.why_hidden or session.t("paper.same_answer"), "note")


def _no_formula(session: Session, run: Run, notation: Notation) -> None:
    markup.text(session.t("paper.searched"), "heading")
    markup.text(session.t("paper.no_formula"), "note")
    if session.answer_hidden:
        markup.text(session.why_hidden, "note")
        return
    st.latex(Letters(notation).values(rounded(run.exact.parameters, RESULT_DIGITS)))
    if run.problem.has_ties or not _one_solution(run):
        markup.text(session.t("paper.many_best"), "warn")


def _school_formula(run: Run) -> tuple[SchoolFormula, bool]:
    return written_formula(school_formula(run.dataset, run.problem.train_rows))


def _normal_equation(run: Run) -> tuple[NormalEquation, bool]:
    return written_equation(normal_equation(run), _one_solution(run))


def _one_solution(run: Run) -> bool:
    return bool(run.settings.ridge) or run.problem.solution.rank == len(run.weights)


def _school(session: Session, run: Run, notation: Notation) -> None:
    intercept, slope = (symbol(notation.parameter(position)) for position in (0, 1))
    formulas = [
        f"S_{{xy}} = {SUM}" + r"{(x - \bar{x})(y - \bar{y})}",
        f"S_{{xx}} = {SUM}" + r"{(x - \bar{x})^2}",
        rf"{slope} = \frac{{S_{{xy}}}}{{S_{{xx}}}}",
        rf"{intercept} = \bar{{y}} - {slope}\,\bar{{x}}",
    ]
    sums, works_out = (None, True) if session.answer_hidden else session.remembered(_school_formula, run)
    if sums:
        x_mean, y_mean, sxy, sxx = map(numeral, (sums.x_mean, sums.y_mean, sums.sxy, sums.sxx))
        st.latex(side_by_side([rf"\bar{{x}} = {x_mean}", rf"\bar{{y}} = {y_mean}"]))
        worked = [sxy, sxx]
        if sums.slope is not None and sums.intercept is not None:
            product = rf"{operand(sums.slope)} \times {operand(sums.x_mean)}"
            worked += [
                rf"\frac{{{sxy}}}{{{sxx}}} = {numeral(sums.slope)}",
                f"{y_mean} - {product} = {numeral(sums.intercept)}",
            ]
        formulas[: len(worked)] = map(" = ".join, zip(formulas, worked, strict=False))
    for formula in formulas:
        st.latex(formula)
    if sums and sums.slope is None:
        markup.text(session.t("paper.no_spread"), "warn")
    if not works_out:
        markup.text(session.t("paper.too_rounded"), "warn")


def _normal(session: Session, run: Run, notation: Notation) -> None:
    t, vector = session.t, Letters(notation).vector
    model = rf"{symbol(notation.prediction)} = {vector}^\top \mathbf{{x}}"
    st.latex(side_by_side([*["x_0 = 1"] * notation.has_intercept, model]))
    ones = t("paper.ones", intercept=notation.parameter(0)) if notation.has_intercept else ""
    markup.text(f"{t('paper.design')} {ones} {t('paper.ridge') if run.settings.ridge else ''}", "note")
    squares = r"(X^\top X + m \lambda I)" if run.settings.ridge else r"X^\top X"
    st.latex(rf"{squares}\,{vector} = X^\top \mathbf{{y}}")
    if session.answer_hidden:
        return
    solution, works_out = rounded(run.exact.parameters, RESULT_DIGITS), True
    if len(notation.free) <= _LARGEST_MATRIX:
        equation, works_out = session.remembered(_normal_equation, run)
        solution[notation.free.start :] = equation.solution
        names = [notation.factor(position) or "x₀" for position in notation.free]
        sums = np.column_stack([equation.xtx, equation.xty])
        rows = [[name, *map(cell, row)] for name, row in zip(names, sums, strict=True)]
        markup.table(t("paper.normal"), ["XᵀX + mλI" if run.settings.ridge else "XᵀX", *names, "Xᵀy"], rows)
    st.latex(Letters(notation).values(solution))
    if not works_out:
        markup.text(t("paper.too_rounded"), "warn")
    if not _one_solution(run):
        markup.text(t("paper.many_solutions"), "warn")

from dataclasses import replace

import pytest

from linreg_app.paper.latex import Letters
from linreg_app.starting import starting_lab
from linreg_app.wording.courses import COURSES, following
from linreg_app.wording.notation import STYLES, Notation
from linreg_core.lab import View
from linreg_core.options import options_of
from linreg_core.share import from_link, to_link


@pytest.mark.parametrize(
    ("course", "loss", "model"),
    [
        ("ng", "half-mse", r"\hat{y}=wx+b"),
        ("ng-theta", "half-mse", r"h=\theta_{0}+\theta_{1}x"),
        ("google", "mse", r"\hat{y}=wx+b"),
        ("school", "mse", r"\hat{y}=a+bx"),
        ("school-china", "mse", r"\hat{y}=\hat{b}x+\hat{a}"),
    ],
)
def test_a_course_sets_the_letters_and_the_loss_together(course, loss, model):
    lab = from_link(to_link(following(starting_lab(), True)[course]))
    assert lab.settings.loss == loss
    assert Letters(Notation(lab.view.notation, 1, 1, True)).model().replace(" ", "") == model


def test_a_fixed_loss_stays_and_leaves_one_course_for_each_notation():
    lab = starting_lab()
    lab = replace(lab, settings=replace(lab.settings, loss="mse"))
    labs = following(lab, False)
    assert {one.settings for one in labs.values()} == {lab.settings}
    assert labs.keys() == COURSES.keys() - {"ng"}


def test_every_notation_of_a_link_has_letters_and_a_course():
    words = set(options_of(View)["notation"].words)
    assert words == STYLES.keys() == {notation for notation, _ in COURSES.values()}

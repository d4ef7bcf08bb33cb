"""How lessons work. What they say is checked in test_lesson_claims.py."""

import json
import math
from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from linreg_app.browser import Browser
from linreg_app.lessons import Place, lesson_names, opened, read_lesson, short_lab
from linreg_app.lessons.facts import QUOTED, filled, right_choice, run_of
from linreg_app.player.exchange import Messenger
from linreg_app.preview import previews
from linreg_app.races import describe
from linreg_app.session import Session
from linreg_app.wording.text import Text
from linreg_core.catalog import LANGUAGES
from linreg_core.goals import assess
from linreg_core.lab import CONTROLS
from linreg_core.run import run_dataset
from linreg_core.share import from_link, to_link

PLACES = [
    Place(lesson, index)
    for lesson in map(read_lesson, lesson_names())
    for index in range(len(lesson.questions))
]


def sentences_of(place):
    question = place.question
    buttons = [one.words for one in (*question.choices, *question.trials)]
    return [place.lesson.title, place.lesson.about, question.ask, question.do, question.why, *buttons]


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_every_language_quotes_the_same_results(place):
    for words in sentences_of(place):
        assert set(words) == set(LANGUAGES)
        for sentence in words.values():
            assert sorted(QUOTED.findall(sentence)) == sorted(QUOTED.findall(words["en"]))
            assert "{" not in filled(place.lesson, sentence)


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_nothing_is_given_away_or_can_be_changed_before_the_prediction(place):
    session = Session(to_link(place.lab(short_lab("loss"))))
    assert session.answer_hidden
    assert not any(map(session.allows, CONTROLS))

    session.open(replace(place, prediction=0).lab(session.lab))
    assert set(filter(session.allows, CONTROLS)) == place.question.controls
    session.note(tried=True)
    assert session.answer_hidden


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_the_address_reopens_every_stage(place):
    predicted = replace(place, prediction=right_choice(place.lesson, place.question))
    trying = predicted.lab(replace(short_lab("loss"), language="zh"))
    assert Place.of(Session(to_link(trying)).lab) == predicted
    for trial in place.question.trials:
        lab = predicted.trial_lab(trial, trying)
        session = Session(to_link(lab))
        assert session.lab == lab
        assert Place.of(lab) == replace(predicted, done=True)
        assert (session.answer_hidden, session.t.language) == (False, "zh")


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_an_answer_shown_with_no_prediction_reopens_with_the_same_controls(place):
    trial, asked = place.question.trials[0], place.lab(short_lab("loss"))
    lab = Session(to_link(place.trial_lab(trial, asked))).lab
    assert Place.of(lab) == replace(place, done=True)
    assert lab.assignment == replace(place, prediction=0).trial_lab(trial, asked).assignment


@pytest.mark.parametrize("place", [place for place in PLACES if place.question.goal.goal != "none"], ids=str)
def test_a_challenge_starts_unmet_and_can_be_met(place):
    lab = replace(place, prediction=0).lab(short_lab("loss"))
    run = run_dataset(lab.dataset(), lab.settings)
    assert not assess(lab.assignment, run).met
    (control,) = place.question.controls
    change = {"start": {"start": tuple(run.exact.parameters.round(1))}, "rate": {"learning_rate": 0.4}}[
        control
    ]
    assert assess(lab.assignment, run_dataset(lab.dataset(), replace(lab.settings, **change))).met


def test_next_leads_through_every_question_of_every_lesson():
    assert [place.following for place in PLACES] == [*PLACES[1:], None]


def test_a_trial_keeps_what_the_student_chose():
    place = Place(read_lesson("by-eye"), prediction=0)
    lab = place.lab(short_lab("by-eye"))
    lab = replace(lab, settings=replace(lab.settings, start=(30, -3)))
    assert place.trial_lab(place.question.trials[0], lab).settings.start == (30, -3)


@pytest.mark.parametrize("name", lesson_names())
def test_a_short_link_opens_the_first_question(name):
    link = to_link(short_lab(name))
    assert len(link) < 80
    lab = Session(link).lab
    assert lab == opened(from_link(link))
    assert (Place.of(lab), lab.settings) == (
        Place(read_lesson(name)),
        read_lesson(name).questions[0].lab.settings,
    )


@pytest.mark.parametrize("name", ["nonsense", "loss-9", "loss-1z", "loss-0", "../text", "Loss", "loss-done"])
def test_an_unknown_lesson_is_refused_by_name(name):
    for language in LANGUAGES:
        assert (
            f"“{name}”"
            in Session(to_link(replace(short_lab("loss"), lesson=name)), Browser(language)).refusal
        )


def test_each_lesson_has_a_first_picture_without_its_answer():
    pictures = {(preview.link, preview.language): preview.message for preview in previews()}
    for name in lesson_names():
        for language in LANGUAGES:
            session = Session(to_link(short_lab(name)), Browser(language))
            session.runner.advance(math.inf)
            scene = Messenger().message(session)["scene"]
            for lab in (short_lab(name), session.lab):
                assert pictures[to_link(replace(lab, step="play")), language]["scene"] == scene
            assert session.t("charts.best") not in scene


def test_the_manual_has_each_lessons_link_and_answers():
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    for lesson in map(read_lesson, lesson_names()):
        answers = "; ".join(one.choices[right_choice(lesson, one)].words["en"] for one in lesson.questions)
        assert f"{lesson.title['en']} | `#{to_link(short_lab(lesson.name))}` | {answers} |" in manual


@pytest.mark.parametrize("place", PLACES, ids=str)
def test_the_page_says_what_a_lessons_answer_waits_for(place):
    session = Session(to_link(replace(place, prediction=0).lab(short_lab("loss"))))
    session.classroom.checked("a step", ("1", "2"), correct=True, readable=True)
    session.runner.advance(math.inf)
    scene = Messenger().message(session)["scene"]
    assert place.question.trials[0].words["en"] in session.why_hidden
    assert json.loads(scene)["verdict"]["sentence"] == session.why_hidden


def paper_section(session):
    from linreg_app.paper.views import paper

    paper.show(session, session.run)


@pytest.mark.parametrize("playhead", ["play", 0, 1])
def test_the_step_to_work_by_hand_is_the_one_asked_for_wherever_the_player_is(playhead):
    session = Session(to_link(Place(read_lesson("by-hand"), 1, 1).lab(short_lab("by-hand"))))
    session.runner.advance(math.inf)
    session.pause_at(playhead)
    page = AppTest.from_function(paper_section, args=(session,), default_timeout=60).run()
    for box, text in zip(page.text_input, ("1.4", "0.57"), strict=True):
        box.set_value(text)
    words = "".join(element.proto.body for element in page.button[0].click().run().get("html"))
    assert "from step 1 to step 2" in words and "✓ Correct." in words
    assert "hidden" not in words and "first step" not in words


def test_plain_descent_is_not_labelled_with_a_momentum():
    lesson = read_lesson("stochastic")
    runs = run_of(lesson, "plain"), run_of(lesson, "heavy")
    labels = [describe(run, runs, Text("en")) for run in runs]
    assert labels == ["Gradient descent", "Momentum · Momentum μ 0.99"]

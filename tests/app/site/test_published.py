import json

import pytest

from linreg_app import cli
from linreg_app.site import build
from linreg_app.site.pictures import first_pictures
from linreg_app.site.published import published_labs
from linreg_core import InputError, Settings, share
from linreg_core.data.examples import Example
from linreg_core.lab import Assignment, Lab

WEEK = Lab(source=Example("cars"), assignment=Assignment(title="Week 3"))


@pytest.fixture(autouse=True)
def no_python_for_the_browser(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(build, "check_node", lambda: None)
    monkeypatch.setattr(build, "_site_files", lambda *_: {"index.html": b"page"})


def saved(path, lab=WEEK):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(share.to_file(lab))
    return path


def site(capsys, *words):
    assert cli.main(["site", "public", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)["labs"]


def test_labs_keep_their_addresses_until_their_files_are_deleted(tmp_path, capsys):
    saved(tmp_path / "Week 3 (final).linreg")
    saved(tmp_path / "第２次作业.linreg", Lab(source=Example("co2")))
    week = {"name": "week-3-final", "address": "#week-3-final", "title": "Week 3"}
    second = {"name": "第2次作业", "address": "#第2次作业", "title": None}
    assert site(capsys, "--lab", "Week 3 (final).linreg", "第２次作业.linreg") == [week, second]
    assert site(capsys) == [week, second]

    saved(tmp_path / "week_3_final.txt", Lab(source=Example("cars"), assignment=Assignment(title="Again")))
    (tmp_path / "public/labs/第2次作业.linreg").unlink()
    assert site(capsys, "--lab", "week_3_final.txt") == site(capsys) == [week | {"title": "Again"}]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (["absent.linreg"], "cannot be read"),
        (["marks.csv"], "“marks.csv” cannot be published"),
        (["cut.linreg"], "cut short"),
        (["unfit.linreg"], "cannot be published"),
        (["a/lab.linreg", "b/Lab.linreg"], "the same address"),
        (["--.linreg"], "no letter or digit"),
    ],
)
def test_a_bad_file_is_named_and_nothing_is_written(tmp_path, capsys, files, words):
    (tmp_path / "marks.csv").write_text("x,y\n1,2\n")
    (tmp_path / "cut.linreg").write_bytes(share.to_file(WEEK)[:-9])
    saved(tmp_path / "unfit.linreg", Lab(source=Example("cars"), settings=Settings(start=(1, 2, 3))))
    for name in ("a/lab.linreg", "b/Lab.linreg", "--.linreg"):
        saved(tmp_path / name)
    assert cli.main(["site", "public", "--json", "--lab", *(f"./{name}" for name in files)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert words in printed.err
    assert not (tmp_path / "public").exists()


def test_a_refusal_is_in_the_language_asked_for(tmp_path):
    (tmp_path / "marks.csv").write_text("x,y")
    with pytest.raises(InputError) as refused:
        published_labs(tmp_path, [tmp_path / "marks.csv"], "zh")
    assert InputError("share.not_a_lab_file").message("zh") in refused.value.message("zh")


def test_a_hidden_answer_is_hidden_in_the_first_picture(tmp_path):
    lab = Lab(source=Example("cars"), assignment=Assignment(hide_answer=True), language="zh")
    pictures = first_pictures(published_labs(tmp_path, [saved(tmp_path / "quiz.linreg", lab)], "en"))
    [(language, file)] = pictures.by_name["quiz"]["previews"].items()
    message = json.loads(pictures.files[file])
    assert (language, share.from_link(message["link"])) == ("zh", lab)
    assert json.loads(message["scene"])["verdict"]["sentence"].startswith("先自己试一试")

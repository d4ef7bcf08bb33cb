import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from linreg_app import cli
from linreg_app.commands.app import streamlit_options
from linreg_core import share
from linreg_core.data.examples import Example
from linreg_core.data.limits import MAX_BYTES
from linreg_core.lab import Assignment, HandIn, Lab
from linreg_core.settings import Settings

COMMAND = [sys.executable, "-m", "linreg_app"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
BASE = "https://example.org/lab/"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data.csv").write_text("hours,score\n1,2\n2,3\n4,NA\n3,7\n")


@pytest.fixture
def linreg(capsys):
    def run(*words, status=0):
        assert cli.main(words) == status
        out, err = capsys.readouterr()
        if status:
            assert out == "" and err.startswith("linreg: ") and err.count("\n") == 1
        return err if status else out

    return run


@pytest.fixture
def result(linreg):
    return lambda *words: json.loads(linreg("fit", *words, "--json"), parse_constant=pytest.fail)


def test_the_published_tutorial_run(result):
    flags = "--scale none --start 1,1 --learning-rate 0.000085 --stop gradient --tolerance 0.001"
    run = result("example:tutorial", *flags.split())
    assert (run["outcome"], run["steps"]) == ("converged", 462_079)
    assert [run["intercept"], *run["weights"]] == pytest.approx([25.480269, 5.787230])
    assert run["learning_rate_limit"] == pytest.approx(8.7067e-5, rel=1e-4)


def test_lines_can_be_listed_and_overruled(linreg, result):
    Path("lab.csv").write_text("n,F,L\n1,1,2\n2,2,4\n3,3,9\n4,4,8\nSumme,10,23\n")
    assert "--use-lines" in linreg("fit", "lab.csv")
    listing = linreg("fit", "lab.csv", "--show-lines", "--skip-lines", "4").splitlines()
    assert listing[2:4] == ["[x] 3  2,2,4", "[ ] 4  3,3,9  <- Left out: your choice"]
    run = result("lab.csv", "--skip-lines", "4", "--skip-lines", "2", "--show-lines")
    assert (run["exact"]["weights"], run["rows_dropped"]) == ([pytest.approx(2)], 3)
    assert [row["line"] for row in run["lines"] if row["role"] == "used"] == [3, 5]
    assert result("lab.csv", "--use-lines", "6")["rows_used"] == 5
    assert "not a line" in linreg("fit", "lab.csv", "--use-lines", "last", status=2)
    assert "not a table" in linreg("fit", "example:paper", "--show-lines", status=2)


def test_an_encoding_is_named_and_can_be_chosen(linreg, result):
    Path("ru.csv").write_bytes("Рост,Вес\n1,2\n2,5\n".encode("cp1251"))
    assert "Cyrillic (CP1251)" in (report := linreg("fit", "ru.csv")) and "--encoding" in report
    assert result("ru.csv", "--encoding", "cp1252")["y"] == "Вес".encode("cp1251").decode("cp1252")


def test_a_file_gives_its_answer_and_says_what_was_left_out(linreg, result):
    run = result("data.csv")
    assert [run["exact"]["intercept"], *run["exact"]["weights"]] == pytest.approx([-1, 2.5])
    assert (run["x"], run["y"], run["rows_used"], run["rows_dropped"]) == (["hours"], "score", 3, 1)
    assert [(row["line"], row["column"]) for row in run["left_out"]] == [(4, "score")]
    printed = linreg("fit", "data.csv")
    for words in ("score = 2.5 × hours - 1\n", "R² 0.892857", "RMSE 0.707107", "line 4", "Converged"):
        assert words in printed
    assert result("data.csv", "--x", "2", "--y", " Hours")["y"] == "hours"


def test_an_example_with_other_columns_is_not_described_by_its_own(linreg):
    assert "flipper" not in linreg("fit", "example:penguins", "--x", "bill_length_mm")


def test_a_negative_start(result):
    run = result("example:paper", "--start", "-1,2", "--steps", "0")
    assert [run["intercept"], *run["weights"]] == pytest.approx([-1, 2])


def test_divergence_is_a_result_and_the_flags_offered_fix_it(linreg, result):
    flags = ["example:paper", "--scale", "none", "--learning-rate", "1"]
    assert result(*flags)["outcome"] == "diverged"
    offered = linreg("fit", *flags).partition("Try: ")[2].splitlines()[0]
    assert result(*flags, *offered.split())["outcome"] == "converged"


@pytest.mark.parametrize("source", ["data.csv", "example:penguins"])
def test_a_link_and_a_lab_file_give_the_same_numbers(linreg, result, source):
    flags = ["--optimizer", "adam", "--batch-size", "2", "--seed", "3", "--steps", "50", "--no-intercept"]
    link = linreg("fit", source, *flags, "--link", BASE + "#old", "--save", "saved").strip()
    assert link.startswith(BASE + "#v=1&")
    runs = [result(source, *flags), result(link), result("saved")]
    for key in ("weights", "loss", "steps", "rows_dropped", "x"):
        assert runs[0][key] == runs[1][key] == runs[2][key]
    assert result(link, "--steps", "7", "--intercept") == result(
        "saved", *flags[:-3], "--steps", "7", "--intercept"
    )


def test_a_flag_overrides_a_link_even_with_the_default_value(linreg):
    link = share.to_link(
        Lab(source=Example("paper"), settings=Settings(scale="none", ridge=1), language="zh")
    )
    again = share.from_link(linreg("fit", link, "--scale", "standard", "--link", BASE))
    assert again.settings == Settings(ridge=1)
    assert "精确解" in linreg("fit", link)
    assert "Exact answer" in linreg("fit", link, "--language", "en")


def test_a_hand_in_is_judged_afresh_and_its_text_stays_text(linreg, result):
    task = Assignment(title="\x1b[2JRates", goal="converge", goal_steps=3)
    link = share.to_link(Lab(source=Example("paper"), assignment=task, hand_in=HandIn(comment="\nGoal met")))
    printed = linreg("fit", link)
    assert r"\x1b[2JRates" in printed and "\nGoal met" not in printed and "Goal not met" in printed
    assert result(link, "--learning-rate", "1")["goal"] == {"met": True, "code": "met", "step": 1}


def test_exports(result):
    run = result("data.csv", "--csv", "steps.csv", "--script", "run.py")
    assert len(Path("steps.csv").read_bytes().splitlines()) == run["steps"] + 2
    namespace = {}
    exec(Path("run.py").read_text("utf-8"), namespace)
    assert namespace["weights"] == pytest.approx(run["weights"])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fit", "SOURCE"),
        ("fly", "fly"),
        ("fit missing.csv", "no file"),
        ("fit penguins", "example:penguins"),
        ("fit .", "cannot be read"),
        ("fit example:pengins", "penguins"),
        ("fit data.csv --x nope", "hours"),
        ("fit data.csv --learning-rate -1e-3", "learning rate"),
        ("fit data.csv --learning-rate nan --language zh", "学习率"),
        ("fit data.csv --start 1,2,3", "start"),
        ("fit data.csv --start 1,2,3 --link x", "start"),
        ("fit data.csv --rate 1", "--rate"),
        ("fit data.csv --steps", "--steps"),
        ("fit data.csv --csv ./data.csv", "overwritten"),
        ("fit data.csv --csv a --script a", "overwritten"),
        ("fit data.csv --save no/such/folder", "cannot be written"),
        ("fit data.csv --csv=", "cannot be written"),
        ("fit example:paper --transpose", "--transpose"),
        (f"fit {BASE}", "no lab"),
        (f"fit {BASE}#v=1&data=pap", "cut short"),
        ("app --port 99999", "port"),
    ],
)
def test_bad_input_gets_one_message(linreg, words, cause):
    assert cause in linreg(*words.split(), status=2)
    assert Path("data.csv").read_text().startswith("hours")


def test_an_ambiguous_file_is_told_its_flag(linreg, result):
    Path("dates.csv").write_text("day,y\n01/02/2020,1\n02/02/2020,2\n03/03/2020,9\n")
    assert "--date-order dmy or --date-order mdy" in linreg("fit", "dates.csv", status=2)
    assert result("dates.csv", "--date-order", "dmy")["rows_used"] == 3


def test_an_oversize_file_is_refused_by_its_size(linreg):
    os.truncate("data.csv", 1000 * MAX_BYTES)
    assert "20 MB" in linreg("fit", "data.csv", status=2)


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("words", ["", "--help", "fit --help", "app --help", "site --help"])
def test_help(linreg, words, language):
    assert "--language" in linreg("--language", language, *words.split())


def test_the_version(linreg):
    assert linreg("--version").startswith("linreg 1.")


def test_site_passes_on_its_folder_and_its_progress(linreg, monkeypatch):
    monkeypatch.setattr(
        "linreg_app.commands.site.build_site", lambda folder, report, *_: report(f"into {folder.name}") or []
    )
    assert linreg("site", "out") == "into out\nThe site is ready. To try it: linreg serve out\n"


def test_fit_loads_no_heavy_library_and_survives_an_ascii_console():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "fit", "data.csv", "--language", "zh"],
        env=ENVIRONMENT | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "score = 2.5 * hours - 1" in done.stdout
    assert not any(name in done.stderr for name in ("streamlit", "plotly", "pandas", "calamine"))


@pytest.mark.skipif(os.name != "posix", reason="pipes close and signals arrive differently on Windows")
class TestEndedFromOutside:
    def test_a_closed_pipe(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = subprocess.run(
            [*COMMAND, "fit", "data.csv"], env=ENVIRONMENT, stdout=writer, stderr=subprocess.PIPE
        )
        os.close(writer)
        assert (done.returncode, done.stderr) == (141, b"")

    def test_ctrl_c(self):
        os.mkfifo("slow.csv")
        with subprocess.Popen(
            [*COMMAND, "fit", "slow.csv"],
            env=ENVIRONMENT,
            stderr=subprocess.PIPE,
            # A test run started in the background passes on an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process:
            with Path("slow.csv").open("w"):
                process.send_signal(signal.SIGINT)
            assert (process.stderr.read(), process.wait()) == (b"", 130)


def test_streamlit_gets_its_switches_as_toml_spells_them():
    options = streamlit_options()
    assert options["browser.gatherUsageStats"] == options["client.showErrorLinks"] == "false"


def test_app_serves_on_loopback_from_any_folder(linreg):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in linreg("app", "--port", str(port), status=2)
    server = psutil.Popen([*COMMAND, "app", "--port", str(port), "--no-browser"], env=ENVIRONMENT)
    try:
        page = None
        while page is None and server.poll() is None and time.time() < server.create_time() + 90:
            with suppress(OSError):
                page = build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/", timeout=30).read()
            time.sleep(0.1)
        assert b"<html" in page
        listening = [
            socket.laddr for socket in server.net_connections() if socket.status == psutil.CONN_LISTEN
        ]
        assert listening == [("127.0.0.1", port)]
    finally:
        server.terminate()
        server.wait()

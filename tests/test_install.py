"""The package as people get it: built, then installed in a clean environment outside the checkout."""

import ast
import json
import os
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from benchmarks.classroom import Student
from tests.browser import hosts

ROOT = Path(__file__).parents[1]
PACKAGES = ("linreg_core", "linreg_app")
REQUIREMENTS = {
    (requirement := Requirement(line)).name: requirement
    for line in (ROOT / "requirements.txt").read_text().splitlines()
    if not line.startswith("#")
}
# Nothing may lead the installed package back to the checkout.
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "STREAMLIT"))}
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=CLEAN, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def need(program):
    if not shutil.which(program):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def files_in(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the checkout, since a build leaves folders behind."""
    copy = tmp_path_factory.mktemp("source") / "linreg-lab"
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", *ignored))
    return copy


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    """Built from the source distribution, so a file that either of them lacks is missed."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, cwd=source)
    [built] = folder.glob("*.whl")
    return built


@pytest.fixture(scope="module")
def linreg(wheel, tmp_path_factory):
    """The command, in an environment that has only what the wheel asks for."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=os.name != "nt")
    scripts = folder / ("Scripts" if os.name == "nt" else "bin")
    run(*PIP, "--python", shutil.which("python", path=scripts), "install", "--no-compile", wheel, cwd=folder)
    return shutil.which("linreg", path=scripts)


def test_the_wheel_has_every_file_of_the_packages_and_the_licence_and_nothing_else(source, wheel):
    files = files_in(wheel)
    paths = [path for package in PACKAGES for path in (source / package).rglob("*") if path.is_file()]
    shipped = {name for name in files if ".dist-info/" not in name}
    assert shipped == {path.relative_to(source).as_posix() for path in paths}
    assert {f"{package}/py.typed" for package in PACKAGES} <= shipped
    licences = [content for name, content in files.items() if name.endswith(".dist-info/licenses/LICENSE")]
    assert licences == [(ROOT / "LICENSE").read_bytes()]


def test_a_git_url_gives_the_same_files(source, wheel, tmp_path):
    need("git")
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false")
    for words in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Everything"]):
        run(*git, *words, cwd=source)
    run(*PIP, "wheel", "--no-deps", "--no-cache-dir", f"git+{source.as_uri()}", cwd=tmp_path)
    ours, theirs = files_in(wheel), files_in(tmp_path / wheel.name)
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []


def test_fit_reads_an_example_a_text_file_and_a_workbook(linreg, tmp_path):
    from openpyxl import Workbook

    rows = [("hours", "marks"), (1, 3), (2, 5), (4, 9)]
    (tmp_path / "marks.csv").write_text("\n".join(f"{x};{y}" for x, y in rows), "utf-16")
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(tmp_path / "marks.xlsx")
    for name in ("marks.csv", "marks.xlsx"):
        result = json.loads(run(linreg, "fit", name, "--json", cwd=tmp_path))
        assert [result["intercept"], *result["weights"]] == pytest.approx([1, 2], rel=1e-5)
    assert json.loads(run(linreg, "fit", "example:penguins", "--json", cwd=tmp_path))["rows_used"] == 342


def test_app_is_private_whatever_the_users_own_streamlit_settings(linreg, tmp_path):
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(
        'server.address = "localhost"\nbrowser.gatherUsageStats = true\nclient.toolbarMode = "developer"\n'
    )
    port = hosts.free_port()
    address = f"http://127.0.0.1:{port}/"
    command = [linreg, "app", "--no-browser", "--port", str(port)]
    with psutil.Popen(command, cwd=tmp_path, env=CLEAN, stdout=subprocess.DEVNULL) as server:
        try:
            hosts.wait_for(f"{address}_stcore/health")
            family = [server, *server.children()]
            sockets = [one for process in family for one in process.net_connections()]
            assert [one.laddr for one in sockets if one.status == psutil.CONN_LISTEN] == [("127.0.0.1", port)]
            with Student(address) as student:
                assert student.scene["outcome"] == "converged"
                assert not student.config.gather_usage_stats
                # In this mode the toolbar has no Deploy button.
                assert student.config.toolbar_mode == student.config.MINIMAL
                served = student.message["served"]

            def fetch(folder, name):
                with urllib.request.urlopen(f"{address}component/{served[folder]}/{name}") as reply:
                    return reply.read()

            assert b"export async function mount" in fetch("player", "main.js")
            assert b".lp-player" in fetch("player", "player.css")
            assert b"plotly.js v" in fetch("plotly", "plotly.min.js")
        finally:
            for process in [*server.children(), server]:
                process.kill()


def test_site_builds(linreg, tmp_path):
    need("npm")
    run(linreg, "site", "lab", cwd=tmp_path)
    site = tmp_path / "lab"
    assert "Linear Regression Lab" in (site / "index.html").read_text("utf-8")
    for pattern in ("app-*/player/main.js", "plotly-*/plotly-basic.min.js", "python-*/*", "licences.txt"):
        assert any(site.glob(pattern)), pattern


def test_streamlit_run_has_the_options_of_linreg_app():
    checkout, package = (ROOT / ".streamlit" / "config.toml", ROOT / "linreg_app" / "streamlit.toml")
    assert tomllib.loads(checkout.read_text("utf-8")) == tomllib.loads(package.read_text("utf-8"))


def test_the_tests_run_on_the_newest_streamlit_that_is_allowed():
    [bound] = [Version(one.version) for one in REQUIREMENTS["streamlit"].specifier if one.operator == "<"]
    installed = Version(metadata.version("streamlit"))
    assert (installed.major, installed.minor + 1) == bound.release, "upgrade Streamlit, or lower its bound"


def test_each_requirement_is_bounded_and_used_and_nothing_else_is_imported():
    for requirement in REQUIREMENTS.values():
        assert {one.operator for one in requirement.specifier} == {">=", "<"}, requirement
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        # These run only inside the static site, among the packages that it pins.
        if path.parent.name == "inside":
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module.partition(".")[0])
    outside = imported - sys.stdlib_module_names - set(PACKAGES)
    assert set(map(canonicalize_name, outside)) == set(REQUIREMENTS)

"""One whole story on the static site, in the engines of Safari and of Firefox."""

import os

import numpy as np
import pytest

from linreg_core import Settings, fit
from linreg_core.data.dataset import Dataset
from linreg_core.lab import Assignment, Lab
from linreg_core.share import from_file, from_link, to_link
from tests.browser import engines
from tests.browser.site_host import hosting, workbook

HOURS, MARKS = np.array([1, 2, 3.5, 5, 6, 8]), np.array([52.0, 55, 63, 70, 71, 84])
REVISION = Dataset(HOURS[:, None], MARKS, ("Hours",), "Mark")
HOMEWORK = Lab(
    source=REVISION,
    settings=Settings(scale="none", learning_rate=0.01),
    assignment=Assignment(title="Revision", instructions=r"Find a good $\alpha$.", goal="converge"),
)


@pytest.fixture(params=["webkit", "firefox"])
def window(request, tmp_path):
    if missing := [name for name, path in engines.programs(request.param).items() if not path]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{', '.join(missing)} is not installed")
    with getattr(engines, request.param)(tmp_path) as window:
        yield window


def steps_of(**settings):
    return f"[data-testid=player][data-steps='{fit(HOURS, MARKS, **settings).steps}']"


def test_a_student_opens_a_link_works_hands_in_and_goes_offline(window, site_folder, tmp_path):
    marks = tmp_path / "marks.xlsx"
    marks.write_bytes(workbook())

    def read_workbook():
        window.click("Use your own data").find("input[type=file]").send_keys(str(marks))
        window.find("[data-slot=data] [data-unformatted=hours]")
        window.click("Done").click("Results").shows(".st-key-section", "2.5")

    with hosting(site_folder) as host:
        window.go(f"{host.address}#{to_link(Lab(source=REVISION))}").wait_until_live().find(steps_of())
        window.type("Learning rate", "0.2").find(steps_of(learning_rate=0.2))
        read_workbook()

        window.go(f"{host.address}#{to_link(HOMEWORK)}").wait_until_live().shows(".st-key-task", "not met")
        window.find(".st-key-task .katex")
        window.click("Standardise x").type("Learning rate", "0.5").shows(".st-key-task", "Goal met")
        window.click("Hand in").type("Your name", "Ada").click("Make my link")
        link = window.find("[data-testid=share-link]").get_property("value")
        assert link.startswith(f"{host.address}#")
        handed_in = from_link(link)
        assert (handed_in.hand_in.student, handed_in.settings) == ("Ada", Settings(learning_rate=0.5))
        assert from_file(window.save("Save a lab file")) == handed_in

        window.run("return navigator.serviceWorker.ready.then(() => null)")
        host.stop()
        window.go(link).wait_until_live().shows(".st-key-task", "Handed in by Ada")
        window.find(steps_of(learning_rate=0.5))
        read_workbook()
        assert window.click("Save").save("Picture (PNG)").startswith(b"\x89PNG")

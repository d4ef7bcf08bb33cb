"""What goes to the player when the rate or the line is moved."""

import itertools
import json
import math

import numpy as np
import pytest

from linreg_app.player.exchange import Messenger
from linreg_app.session import Session
from linreg_core.data.dataset import Dataset
from linreg_core.data.simulate import Simulation
from tests.app.listener import Listener


class Player:
    def __init__(self, source=None, **view):
        self.session, self.messenger, self.listener = Session(), Messenger(), Listener()
        self.session.change(source=source or self.session.lab.source)
        self.session.look(**view)
        self.ids = itertools.count(1)
        self.send()

    def send(self, *events):
        self.messenger.hear(self.session, {"id": next(self.ids), "events": list(events)})
        self.session.runner.advance(math.inf)
        self.message = self.messenger.message(self.session)
        return self.listener.scene_of(self.message)

    def afresh(self):
        return json.loads(Messenger().message(self.session)["scene"])


def rate(value):
    return {"type": "rate", "text": str(value)}


def figures(scene):
    return [panel["figure"] for panel in scene["panels"]]


def test_a_new_rate_does_not_send_the_points_again():
    player = Player(Simulation(points=5000))
    whole = len(player.message["scene"])
    assert player.send(rate(0.3)) == player.afresh()
    assert len(player.message["changes"]) < whole / 5
    player.send({"type": "page"})
    assert {"scene", "changes"} & player.message.keys() == set()


def test_a_player_that_missed_a_scene_gets_the_next_one_whole():
    player = Player()
    player.send(rate(0.3))
    player.listener = Listener()
    assert player.send({"type": "resend"}) == player.afresh()


@pytest.mark.parametrize(
    "view",
    [
        {},
        {"log_loss": True, "surface_panel": "surface", "data_panel": "residuals"},
        {"progress_panel": "weights", "surface_panel": "slice"},
        {"progress_panel": "sweep", "equal_axes": True},
    ],
)
def test_no_figure_changes_during_a_drag_and_each_fits_its_run_afterwards(view):
    player = Player(**view)
    before = player.send({"type": "grab"})
    line = {"type": "line", "ends": [[0.5, 30], [2.5, -9]], "moved": 1}
    # The sweep is of runs from one start, so another line is another sweep.
    for event in (rate(0.002), rate(2), *[line] * ("sweep" not in view.values()), rate(0.003)):
        scene = player.send(event)
        assert figures(scene) == figures(before)
        assert scene["runs"] != before["runs"]
    after = player.send({"type": "release"})
    assert after == player.afresh()
    assert figures(after) != figures(before)


def test_other_data_get_their_own_axes_even_if_a_drag_never_ended():
    player = Player()
    player.send({"type": "grab"})
    player.session.load(Simulation(slope=-40))
    assert player.send() == player.afresh()


@pytest.mark.parametrize("x_offset", [0, 2000, 4e9])
@pytest.mark.parametrize(("y_offset", "y_unit"), [(0, 1), (101_325, 1), (5, 1e-6), (0, 1e9)])
def test_a_dragged_line_stays_where_it_was_dropped(x_offset, y_offset, y_unit):
    x, y = np.arange(5.0) + x_offset, y_offset + y_unit * np.array([1.0, 3, 2, 6, 8])
    player = Player(Dataset(x[:, None], y))
    ends = [[x[0] + 0.3, y_offset + 2.34567 * y_unit], [x[-1] - 0.3, y_offset + 6.78912 * y_unit]]
    player.send({"type": "line", "ends": ends, "moved": 1})
    intercept, slope = player.session.lab.settings.start
    for across, height in ends:
        assert intercept + slope * across == pytest.approx(height, abs=0.01 * np.ptp(y), rel=0)


@pytest.mark.parametrize("scale", ["none", "standard"])
def test_a_dragged_point_moves_its_own_parameter_alone(scale):
    player = Player(surface_panel="slice")
    player.session.set(scale=scale)
    player.send({"type": "slide", "parameters": [3, 1], "along": 1, "value": 1.5})
    x = player.session.dataset.x[:, 0]
    centre, spread = (x.mean(), x.std()) if scale == "standard" else (0, 1)
    intercept, slope = player.session.lab.settings.start
    assert (intercept + slope * centre, slope * spread) == pytest.approx((3 + centre, 1.5), abs=0.02)
    assert player.session.lab.step == 0

"""What an absent key means in a version 1 link. Links in the wild depend on every value here.

Never change or remove an entry. A new option gets an entry whose value keeps old links as they were.
"""

from typing import Any

from linreg_core.data.simulate import Simulation
from linreg_core.lab import Assignment, HandIn, Lab, View
from linreg_core.settings import Settings

# Keys are the options' names with hyphens, except these. A web page would turn "&degree" into "°ree".
SHORT_KEYS = {"learning_rate": "rate", "batch_size": "batch", "degree": "poly", "language": "lang"}

DEFAULTS: dict[type, dict[str, Any]] = {
    Lab: {"step": "play", "language": "auto", "lesson": ""},
    Settings: {
        "degree": 1,
        "no_intercept": False,
        "scale": "standard",
        "optimizer": "gd",
        "momentum": 0.9,
        "learning_rate": "auto",
        "decay": 0.0,
        "batch_size": "all",
        "ridge": 0.0,
        "holdout": 0.0,
        "seed": 0,
        "start": "zeros",
        "steps": "auto",
        "stop": "auto",
        "tolerance": "auto",
        "loss": "half-mse",
        "huber_delta": 1.0,
    },
    Simulation: {
        "slope": 2.0,
        "intercept": 5.0,
        "points": 40,
        "x_min": 0.0,
        "x_max": 3.0,
        "noise": 0.8,
        "noise_kind": "normal",
        "outliers": 0,
        "seed": 0,
    },
    View: {
        "data_panel": "fit",
        "progress_panel": "loss",
        "surface_panel": "contours",
        "log_loss": False,
        "errors": "lines",
        "coordinates": "auto",
        "equal_axes": False,
        "across": "auto",
        "up": "auto",
        "along": 1,
        "slope_as": "step",
        "closer": 0,
        "race_details": False,
        "notation": "wb",
        "large": "data",
        "present": False,
        "section": "none",
    },
    Assignment: {
        "title": "",
        "instructions": "",
        "hide_answer": False,
        "goal": "none",
        "goal_steps": 30,
        "goal_loss": 1.0,
    },
    HandIn: {"student": "", "comment": ""},
}

"""The courses whose letters and loss the lab can follow."""

from dataclasses import replace

from linreg_core.lab import Lab

# Each one's notation, and whether it halves the mean squared error.
COURSES = {
    "ng": ("wb", "half-mse"),
    "ng-theta": ("theta", "half-mse"),
    "google": ("wb", "mse"),
    "school": ("school", "mse"),
    "school-china": ("hats", "mse"),
    "algebra": ("ab", "half-mse"),
}
_SQUARED = {loss for _, loss in COURSES.values()}


def following(lab: Lab, loss_is_free: bool) -> dict[str, Lab]:
    """`lab` as each course would have it. Only a squared loss is a matter of convention."""
    labs: dict[str, Lab] = {}
    free = loss_is_free and lab.settings.loss in _SQUARED
    # Of two courses that come to the same, the one with the loss in force is kept.
    for name, (notation, loss) in sorted(COURSES.items(), key=lambda one: one[1][1] != lab.settings.loss):
        settings = replace(lab.settings, loss=loss) if free else lab.settings
        theirs = replace(lab, settings=settings, view=replace(lab.view, notation=notation))
        if theirs not in labs.values():
            labs[name] = theirs
    return {name: labs[name] for name in COURSES if name in labs}

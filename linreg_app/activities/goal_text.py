"""An assignment's goal, and how a run did against it, in words."""

from linreg_app.wording.text import Text, number
from linreg_core.goals import GoalResult, judged_by, loss_scale
from linreg_core.lab import Assignment
from linreg_core.settings import Settings


def describe_goal(assignment: Assignment, settings: Settings, t: Text) -> str:
    loss = number(assignment.goal_loss * loss_scale(settings), 6)
    squares = assignment.goal == "loss" and judged_by(assignment, settings) != settings
    return t(
        f"goals.goal.{'half_mse' if squares else assignment.goal}",
        steps=f"{assignment.goal_steps:,}",
        loss=loss,
    )


def describe_result(result: GoalResult, t: Text) -> str:
    return t(f"goals.result.{result.code}", step=f"{result.step or 0:,}")

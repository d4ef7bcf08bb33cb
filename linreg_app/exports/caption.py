"""What a picture or a saved page says of its run, since it has no controls to read the rate from."""

from linreg_app.wording.text import Text, number
from linreg_core.maths.optimizers import OPTIMIZERS
from linreg_core.run import Run
from linreg_core.settings import Settings


def run_caption(run: Run, t: Text) -> str:
    settings = run.settings
    parts = [t(f"settings.optimizer.{settings.optimizer}")]
    if OPTIMIZERS[settings.optimizer].uses_momentum:
        parts.append(f"μ = {number(settings.momentum, 6)}")
    if run.batch(0) is not None:
        parts.append(f"{t('settings.batch_size.label')} {settings.batch_size}")
    if not run.problem.quadratic:
        parts.append(loss_name(settings, t))
    parts.append(t(f"saving.scale.{settings.scale}"))
    return with_rate(" · ".join(parts), run, t)


def loss_name(settings: Settings, t: Text) -> str:
    delta = f" (δ = {number(settings.huber_delta, 6)})" if settings.loss == "huber" else ""
    return t(f"settings.loss.{settings.loss}") + delta


def with_rate(label: str, run: Run, t: Text) -> str:
    """Line search has no one rate, and a runner's label has its own where that sets it apart."""
    if OPTIMIZERS[run.settings.optimizer].search or "α =" in label:
        return label
    rate = f"α = {number(run.learning_rate, 6)}"
    return f"{label} · {t('saving.decaying', rate=rate) if run.settings.decay else rate}"

"""Text with a Copy button. A browser lets a page copy only in the click itself, so Python cannot."""

from linreg_app.player.component import component
from linreg_app.wording.text import Text


def copyable(t: Text, name: str, content: str) -> None:
    words = {"label": t(f"sharing.{name}"), "copy": t("sharing.copy"), "copied": t("sharing.copied")}
    component("copy")(key=f"copy-{name}", data={"name": name, "content": content, **words})

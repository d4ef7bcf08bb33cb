"""What the page is told of the browser that it is in."""

from dataclasses import dataclass

from linreg_core.catalog import LANGUAGES


@dataclass(frozen=True)
class Browser:
    # As the browser names it, such as "zh-CN".
    locale: str = "en"
    # The lab's own address, up to its "?" or "#". Streamlit would give that of a page around it.
    address: str = ""
    agent: str = ""
    # Whether the lab is in a frame of another page.
    embedded: bool = False

    @property
    def language(self) -> str:
        spoken = self.locale.lower().partition("-")[0]
        return spoken if spoken in LANGUAGES else "en"

    @property
    def saves_files(self) -> bool:
        """The browser inside WeChat on a phone ignores a file that a page has made."""
        on_a_desk = "WindowsWechat" in self.agent or "MacWechat" in self.agent
        return on_a_desk or "MicroMessenger" not in self.agent

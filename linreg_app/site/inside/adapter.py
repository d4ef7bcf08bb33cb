"""Streamlit without threads or a web server. Every use of its private parts is in this file.

A script runs to its end inside `Connection.work`, and each message that it makes is sent at once.
No event loop is involved, so a whole run can be rehearsed before the memory snapshot is taken.
"""

import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType, SimpleNamespace
from typing import Any

from . import messages

STREAMLIT_VERSION = "1.62.0"


@contextmanager
def _standing_in(modules: dict[str, Any]) -> Iterator[None]:
    sys.modules.update(modules)
    yield
    for name in modules:
        del sys.modules[name]


# Streamlit imports these for its command line and its version, and every visitor would download them.
_NOT_NEEDED = {
    "click": SimpleNamespace(),
    "importlib.metadata": SimpleNamespace(version=lambda _: STREAMLIT_VERSION),
}

messages.make_on_first_use()
with _standing_in(_NOT_NEEDED):
    from streamlit import config
    from streamlit.commands import page_config
    from streamlit.components.v2.component_manager import BidiComponentManager
    from streamlit.proto.BackMsg_pb2 import BackMsg
    from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
    from streamlit.runtime import Runtime, RuntimeConfig, runtime_util
    from streamlit.runtime.app_session import AppSession
    from streamlit.runtime.caching.storage.dummy_cache_storage import MemoryCacheStorageManager
    from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
    from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
    from streamlit.runtime.script_data import ScriptData
    from streamlit.runtime.scriptrunner import ScriptRunner, ScriptRunnerEvent
    from streamlit.runtime.scriptrunner.script_cache import ScriptCache

OPTIONS = {
    "browser.gatherUsageStats": False,
    "global.developmentMode": False,
    "runner.fastReruns": False,
    "runner.postScriptGC": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
}

_uploads = MemoryUploadedFileManager("/_stcore/upload_file")
_waiting: deque[ScriptRunner] = deque()


def _wait_for_work(runner: ScriptRunner) -> None:
    runner._script_thread = threading.current_thread()
    _waiting.append(runner)


_finish: Any = ScriptRunner._on_script_finished


def _finish_keeping_widgets(
    runner: ScriptRunner, context: Any, event: ScriptRunnerEvent, early: bool
) -> None:
    """st.rerun() must not clear the widgets that it cut off. Streamlit 1.69 keeps them by itself."""
    if event is ScriptRunnerEvent.SCRIPT_STOPPED_FOR_RERUN and not early:
        runner._session_state._state._reset_triggers()
        early = True
    _finish(runner, context, event, early)


def _replace(owner: object, name: str, replacement: object) -> None:
    if not hasattr(owner, name):
        raise RuntimeError(f"Streamlit no longer has {owner}.{name}: update {__name__}")
    setattr(owner, name, replacement)


def install() -> None:
    _replace(ScriptRunner, "start", _wait_for_work)
    _replace(ScriptRunner, "_on_script_finished", _finish_keeping_widgets)
    # Events would hop from the script's thread to the event loop's; here these are one thread.
    _replace(AppSession, "_on_scriptrunner_event", AppSession._handle_scriptrunner_event_on_event_loop)
    # The search for installed component packages starts threads, and there are none to find.
    _replace(BidiComponentManager, "discover_and_register_components", lambda *_, **__: None)
    # This hint for developers searches the disk at every run.
    _replace(AppSession, "_compute_skills_nudge_state", lambda _: (False, ""))
    # Checking that the page's icon is no emoji would load a table of them all.
    _replace(page_config, "is_emoji", lambda _: False)
    configure({})
    Runtime(
        RuntimeConfig(
            script_path="",
            media_file_storage=MemoryMediaFileStorage("/media"),
            uploaded_file_manager=_uploads,
            cache_storage_manager=MemoryCacheStorageManager(),
        )
    )


def configure(options: dict[str, Any]) -> None:
    for name, value in (options | OPTIONS).items():
        config.set_option(name, value)
    # Streamlit keeps this limit from the first time that it is read, which was in the rehearsal.
    _replace(runtime_util, "_max_widget_state_size_bytes", None)


class Connection:
    """One Streamlit session. `send` gets each encoded message for the front end."""

    def __init__(self, script: str, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._session = AppSession(ScriptData(script), _uploads, ScriptCache(), self._flush, user_info={})

    def receive(self, encoded: bytes) -> None:
        """Requests received before the next `work` merge into one run."""
        self._session.handle_backmsg(BackMsg.FromString(encoded))

    def work(self) -> None:
        while _waiting:
            _waiting.popleft()._run_script_thread()

    @property
    def state(self) -> Any:
        """What the script knows as st.session_state."""
        return self._session.session_state

    def _flush(self) -> None:
        for message in self._session.flush_browser_queue():
            self._send(message.SerializeToString())


def forget_last_run() -> None:
    """The one thread would keep a rehearsal's whole session alive, and so in the snapshot."""
    _replace(threading.current_thread(), "streamlit_script_run_ctx", None)
    sys.modules["__main__"] = ModuleType("__main__")


def run_once(script: str) -> None:
    """Run a script as a first visit would, and raise if its page shows an exception."""
    sent: list[bytes] = []
    connection = Connection(script, sent.append)
    request = BackMsg()
    request.rerun_script.SetInParent()
    connection.receive(request.SerializeToString())
    connection.work()
    messages = [ForwardMsg.FromString(encoded) for encoded in sent]
    for message in messages:
        if message.delta.new_element.HasField("exception"):
            raise RuntimeError(f"{script} failed: {message.delta.new_element.exception.message}")
    if not any(message.HasField("script_finished") for message in messages):
        raise RuntimeError(f"{script} did not finish: update {__name__}")

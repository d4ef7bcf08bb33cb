"""Modules that get imported as Python starts, and that the site can never use.

Every visitor would download them as part of the snapshot, so each is replaced by an empty one.
"""

_BY_FOLDER = {
    # A page has no sockets, processes or TLS.
    "": "socket selectors ssl subprocess ipaddress urllib/request urllib/error html/entities",
    "asyncio/": "base_subprocess selector_events sslproto staggered streams subprocess trsock",
    "site-packages/google/protobuf/": "json_format",
    "site-packages/streamlit/": """
        auth_util column_config starlette typing user_info commands/echo commands/logo commands/navigation
        runtime/connection_factory runtime/caching/storage/local_disk_cache_storage
    """,
    # These need pandas, Arrow, a server or media, or the lab has no use for them. Streamlit says of
    # each that there is no such command.
    "site-packages/streamlit/elements/": """
        arrow balloons deck_gl_json_chart graphviz_chart help iframe image json map media mermaid_chart
        metric pdf plotly_chart pyplot snow table vega_charts write lib/column_config_utils
    """,
    "site-packages/streamlit/elements/widgets/": """
        audio_input camera_input chat color_picker data_editor feedback file_uploader menu_button
        pagination select_slider slider time_widgets
    """,
}

UNUSED = [f"{folder}{name}.py" for folder, names in _BY_FOLDER.items() for name in names.split()]

# Whatever is imported from it is a class that can do nothing.
EMPTY = """
__all__ = ()

def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {})
"""


def empty_them(library: str) -> None:
    for name in UNUSED:
        # Opened so, a module that has moved is an error.
        with open(f"{library}/{name}", "r+") as source:  # noqa: PTH123
            source.write(EMPTY)
            source.truncate()

"""Protocol Buffers makes a class for each of Streamlit's hundreds of messages as it is imported.

The lab sends a few dozen of them. Here a class is made when it is first used, which keeps the rest out
of the snapshot.
"""

import sys
from typing import Any

from google.protobuf import descriptor, descriptor_pool  # type: ignore[import-untyped]
from google.protobuf.internal import builder  # type: ignore[import-untyped]

_fill_module = builder.BuildTopDescriptorsAndMessages
# For each file of messages, its module; and the outermost messages whose class is begun.
_modules: dict[object, str] = {}
_begun: set[object] = set()


def _fill_lazily(file: Any, module_name: str, module: dict[str, Any]) -> None:
    messages, file.message_types_by_name = file.message_types_by_name, {}
    _fill_module(file, module_name, module)
    file.message_types_by_name = messages

    def make(name: str) -> Any:
        if name not in messages:
            raise AttributeError(name)
        _begun.add(messages[name])
        module[name] = builder._BuildMessage(module_name, messages[name], "")
        return module[name]

    module["__getattr__"], _modules[file] = make, module_name


def _class_of(message: Any, attribute: str) -> Any:
    """A field of this type is in use, although nothing has imported its class."""
    outermost = message
    while attribute == "_concrete_class" and outermost.containing_type:
        outermost = outermost.containing_type
    if attribute != "_concrete_class" or outermost in _begun or message.file not in _modules:
        raise AttributeError(attribute)
    getattr(sys.modules[_modules[message.file]], outermost.name)
    return message._concrete_class


def make_on_first_use() -> None:
    builder.BuildTopDescriptorsAndMessages = _fill_lazily
    descriptor.Descriptor.__getattr__ = _class_of


def forget_sources() -> None:
    """What each file's descriptors were made from is needed only while they are made."""
    descriptor_pool.Default()._internal_db.__init__()

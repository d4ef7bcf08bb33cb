"""The player's side of the conversation, written apart from player/changes.py and assets/scenes.js."""

import copy
import json


class Listener:
    def __init__(self):
        self.scene = self.id = None

    def scene_of(self, message):
        if "scene" in message:
            self.scene = json.loads(message["scene"])
        elif message["scene_id"] != self.id:
            assert message["scene_id"] == self.id + 1
            self.scene = copy.deepcopy(self.scene)
            _put_in(self.scene, json.loads(message["changes"]))
        self.id = message["scene_id"]
        return self.scene


def _put_in(container, change):
    for name, value in change["$"].items():
        key = int(name) if isinstance(container, list) else name
        if isinstance(value, dict) and "$" in value:
            _put_in(container[key], value)
        else:
            container[key] = value

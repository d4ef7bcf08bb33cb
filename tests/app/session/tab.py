"""A browser tab as the session meets it: a history, a storage of some size, and a page that can reload."""

import itertools
import json

from linreg_app.browser import Browser
from linreg_app.player.events import handle
from linreg_app.player.exchange import Messenger
from linreg_app.session import Session


class Tab:
    def __init__(self, link="", room=5_000_000, embedded=False):
        self.storage, self.room, self.browser = {}, room, Browser(embedded=embedded)
        self.entries, self.at, self.ids = [(link, "")], 0, itertools.count(1)
        # Each entry of the history as it was last on show.
        self.seen = {}
        self.reload()

    def reload(self):
        link, entry = self.entries[self.at]
        self.session, self.messenger = Session(link, self.browser, self.storage, entry), Messenger()
        return self.sync()

    def sync(self):
        """Take a message as the player does, and return the session."""
        message = json.loads(json.dumps(self.messenger.message(self.session)))
        refused = []
        for name, text in sorted(message.get("store", {}).items(), key=lambda news: len(news[1] or "")):
            self.storage.pop(name, None)
            if text and sum(map(len, self.storage.values())) + len(text) > self.room:
                refused.append(name)
            elif text is not None:
                self.storage[name] = text
        events = [{"type": "stored", "refused": refused}]
        self.messenger.hear(
            self.session, {"id": next(self.ids), "events": events, "heard": message["number"]}
        )
        if "entry" in message:
            self.seen[message["entry"]] = self.session.work
            if self.entries[self.at][1] not in ("", message["entry"]):
                self.at += 1
                del self.entries[self.at :]
            self.entries[self.at : self.at + 1] = [(message["address"], message["entry"])]
        return self.session

    def go(self, steps):
        self.sync()
        self.at = max(0, min(self.at + steps, len(self.entries) - 1))
        link, entry = self.entries[self.at]
        handle(self.session, {"type": "open", "link": link, "entry": entry})
        return self.sync()

    def follow(self, link):
        self.sync()
        self.entries[self.at + 1 :] = [(link, "")]
        self.at += 1
        handle(self.session, {"type": "open", "link": link})
        return self.sync()

    def again(self):
        self.sync()
        return self.reload()

"""Stands in for the bench's front end: it sends the same messages, and keeps the views that come back."""

import json
import threading

from rollcast import Refused


class Page:
    def __init__(self, table):
        self.bench, self.view, self._reply = table.prep(), {}, None
        self._arrived = threading.Condition()
        self.bench.send = self._receive
        self.bench._handle_custom_msg({"do": "hello"}, [])

    def _receive(self, message):
        message = json.loads(json.dumps(message, allow_nan=False))
        with self._arrived:
            self.view = self.view | message.get("view", {})
            self._reply = message if "done" in message else self._reply
            self._arrived.notify_all()

    def do(self, verb, scene=None, /, *, message=None, buffers=(), **args):
        sent = {"do": verb, "scene": scene, "args": args, "id": "1", "revision": self.view["revision"]}
        self.bench._handle_custom_msg(sent | (message or {}), list(buffers))
        if "error" in self._reply:
            raise Refused("error.refused", reason=self._reply["error"])
        return self._reply["answer"]

    def wait(self, read):
        with self._arrived:
            found = self._arrived.wait_for(lambda: read(self.view), 60)
        assert found
        return found

    def listed(self, name):
        return next(each for each in self.view["scenes"] if each["name"] == name)

    def chance(self, name):
        return self.wait(lambda _: self.listed(name)["odds"])["chance"]

    def sweep(self, kind):
        return self.wait(lambda view: view[f"{kind}Sweep"]["value"])

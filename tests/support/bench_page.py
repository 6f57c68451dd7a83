"""Stands in for the bench's front end: it sends the same messages, and keeps the views that come back."""

from rollcast import Refused
from support.front_end import FrontEnd


class Page(FrontEnd):
    def __init__(self, table):
        super().__init__(table.prep())

    def do(self, verb, scene=None, /, *, message=None, buffers=(), **args):
        reply = self.ask(verb, buffers=buffers, **{"scene": scene, "args": args, **(message or {})})
        if "error" in reply:
            raise Refused("error.refused", reason=reply["error"])
        return reply["answer"]

    def listed(self, name):
        return next(each for each in self.view["scenes"] if each["name"] == name)

    def chance(self, name):
        return self.wait(lambda _: self.listed(name)["odds"])["chance"]

    def tuning(self):
        return self.wait(lambda view: (found := view["scene"]["tuning"])["summary"] and found)

    def sweep(self, kind):
        return self.wait(lambda view: view[f"{kind}Sweep"]["value"])

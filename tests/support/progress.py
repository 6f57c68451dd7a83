"""Says what a run on several cores is doing. On its own it shows only dots."""

import time

import pytest

HEADER = [
    "",
    "Testing rollcast. This takes some minutes, and Ctrl+C stops it.",
    "The tests that play in a hidden browser come first. They are few, but take most of the time.",
    "Your own games and settings are left alone.",
    "",
]
SECONDS_BETWEEN_LINES = 15
SUBJECTS = {
    "browser/test_lab.py": "JupyterLab",
    "browser/test_hosts.py": "other notebook programs",
    "browser/test_installed.py": "a fresh install",
    "browser/": "screens and graphics",
    "apps/": "lessons, prep and votes",
    "engine/": "saving and reopening games",
    "files/": "reading your files",
    "rules/": "dice, rules and odds",
    "server/": "the overlay and phones",
    "views/": "keeping secrets",
    "": "notebooks and commands",
}


def subject_of(nodeid):
    return next(subject for start, subject in SUBJECTS.items() if nodeid.removeprefix("tests/").startswith(start))


class Progress:
    def __init__(self, config):
        self.config, self.running, self.failed = config, {}, set()
        self.done = self.total = 0
        self.began, self.next_line = time.monotonic(), 0

    def pytest_report_header(self):
        return HEADER

    def pytest_xdist_node_collection_finished(self, ids):
        self.total = len(ids)

    def pytest_runtest_logstart(self, nodeid):
        self.running[nodeid] = subject_of(nodeid)
        seconds = int(time.monotonic() - self.began)
        if seconds >= self.next_line:
            self.next_line = seconds + SECONDS_BETWEEN_LINES
            count = f"{self.done} of {self.total} tests done, {len(self.failed) or 'none'} failed"
            subjects = "; ".join(dict.fromkeys(self.running.values()))
            self.say(f"{seconds // 60:2}:{seconds % 60:02}  {count}. Now: {subjects}.")

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.failed.add(report.nodeid)
            self.say(f"       Failed: {report.nodeid}")

    def pytest_runtest_logfinish(self, nodeid):
        self.running.pop(nodeid, None)
        self.done += 1

    @pytest.hookimpl(wrapper=True)
    def pytest_report_teststatus(self):
        """Takes away the dots."""
        category, _, word = yield
        return category, "", word

    def say(self, line):
        writer = self.config.get_terminal_writer()
        writer.line(line)
        writer.flush()

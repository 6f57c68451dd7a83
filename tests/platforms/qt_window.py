"""A window of Qt WebEngine, run by the system's Python. It answers each line of JSON on its input with one."""

import json
import os
import sys

from PyQt6.QtCore import QSocketNotifier, Qt, QUrl
from PyQt6.QtGui import QColor
from PyQt6.QtWebEngineCore import QWebEnginePage, QWebEngineSettings
from PyQt6.QtWebEngineWidgets import QWebEngineView
from PyQt6.QtWidgets import QApplication


def answer(value):
    print(json.dumps(value), flush=True)


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == QWebEnginePage.JavaScriptConsoleMessageLevel.ErrorMessageLevel:
            self.errors.append(message)


class Window(QWebEngineView):
    def __init__(self):
        super().__init__()
        self.setPage(Page(self))
        self.page().errors = []
        # As in OBS, a local file may look for the game.
        self.settings().setAttribute(QWebEngineSettings.WebAttribute.LocalContentCanAccessRemoteUrls, True)

    def open(self, url, width, height, backdrop):
        self.page().setBackgroundColor(QColor(backdrop))
        self.setFixedSize(width, height)
        self.show()
        self.loadFinished.connect(answer, Qt.ConnectionType.SingleShotConnection)
        self.load(QUrl(url))

    def evaluate(self, script):
        self.page().runJavaScript(script, answer)

    def screenshot(self, path):
        answer(self.grab().save(path))

    def take_errors(self):
        errors, self.page().errors = self.page().errors, []
        answer(errors)


def hear():
    if line := sys.stdin.readline():
        verb, *arguments = json.loads(line)
        getattr(window, verb)(*arguments)
    else:
        application.quit()


flags = ["--disable-gpu", "--no-proxy-server", *["--no-sandbox"] * (os.geteuid() == 0), *sys.argv[1:]]
os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = " ".join(flags)
application = QApplication(["rollcast"])
window = Window()
orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read)
orders.activated.connect(hear)
application.exec()

"""Headless Chromium, driven by its DevTools protocol over a pair of pipes. It can reach only loopback."""

import json
import os
import select
import shutil
import signal
import subprocess

_FLAGS = (
    *("--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
)
_PATIENCE_SECONDS = 60


def find_chromium():
    """The program that CHROMIUM names, or one on the path. Set empty, it means that there is none."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    if "CHROMIUM" in os.environ:
        names = (os.environ["CHROMIUM"],)
    return next(filter(None, map(shutil.which, names)), None)


class Chromium:
    def __init__(self, profile):
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        # It reads commands from descriptor 3 and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        self._process = subprocess.Popen(
            [*shell, find_chromium(), *_FLAGS, *as_root, f"--user-data-dir={profile}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=True,
        )
        self._unread, self._calls, self._session = b"", 0, {}
        self.events = []

    def __enter__(self):
        tab = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **tab)
        self.call("Page.enable")
        self.call("Log.enable")
        return self

    def __exit__(self, *_):
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()

    def call(self, method, **params):
        self._calls += 1
        command = {"id": self._calls, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            pass
        assert "error" not in message, message
        return message["result"]

    def emulate(self, width, scheme="light"):
        size = {"width": width, "height": 740, "deviceScaleFactor": 1, "mobile": width < 600}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def evaluate(self, script):
        found = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in found, found
        return found["result"].get("value")

    def open(self, url):
        self._load("Page.navigate", url=url)

    def click(self, selector):
        """With the mouse, at the element's middle, and waits for the page that follows."""
        x, y = self.evaluate(f"""{{
            const element = document.querySelector({json.dumps(selector)});
            element.scrollIntoView({{block: "nearest"}});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2] }}""")
        click = {"x": x, "y": y, "button": "left", "clickCount": 1}
        self.call("Input.dispatchMouseEvent", type="mousePressed", **click)
        self._load("Input.dispatchMouseEvent", type="mouseReleased", **click)

    @property
    def complaints(self):
        """The console's warnings and errors, such as a breach of the content security policy."""
        entries = [event["params"]["entry"] for event in self.events if event["method"] == "Log.entryAdded"]
        # A field that is typed in before the page has been drawn gets a note about autofocus.
        return [entry for entry in entries if entry["level"] in ("warning", "error")]

    def _load(self, method, **params):
        seen = len(self.events)
        self.call(method, **params)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events[seen:]):
            self._receive()

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)[0], "Chromium is silent"
            data = self._process.stdout.read(1 << 20)
            assert data, "Chromium has stopped"
            self._unread += data
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

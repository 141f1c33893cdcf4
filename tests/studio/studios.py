"""`bombprop studio` in a process of its own, and an owner who has only a keyboard."""

import contextlib
import io
import math
import os
import re
import struct
import subprocess
import sys
import wave

from playwright.sync_api import expect

PROGRAM = [sys.executable, "-P", "-c", "from bombprop_host.cli import main; main()"]
SMALL_ROOM = """\
# Zoë's room
mission = "main"
volume = 7  # the neighbours

# Behind the clock
[puzzles.safe]
kind = "code"
answer = "12"

# The long one
[missions.main]
time = "30:00"
modules = [
  "safe",  # first
  "wires",
]

[room.mqtt]
url = "mqtt://staff:hunter2@127.0.0.1"
"""
PATIENCE_MS = 60_000
_KEY_TOWARDS = """target => {
  const place = document.activeElement.compareDocumentPosition(target);
  return place && (place & Node.DOCUMENT_POSITION_PRECEDING ? "Shift+Tab" : "Tab");
}"""


def tone(seconds=1.0):
    samples = (int(12000 * math.sin(n / 5)) for n in range(int(22050 * seconds)))
    made = io.BytesIO()
    with wave.open(made, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", sample) for sample in samples))
    return made.getvalue()


@contextlib.contextmanager
def running(folder):
    """Gives its address."""
    command = [*PROGRAM, "studio", str(folder), "--no-browser", "--port", "0"]
    variables = os.environ | {"BOMBPROP_DATA": str(folder.parent / "console data")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=variables) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        finally:
            server.terminate()


@contextlib.contextmanager
def visiting(chromium, folder, place=""):
    """A script error, or a request to anything but this computer, fails the test."""
    context = chromium.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE_MS)
    errors, addresses, tab = [], [], context.new_page()
    tab.on("pageerror", errors.append)
    # Playwright takes a moment to start catching these, and a key can be quicker.
    tab.on("filechooser", lambda chooser: None)
    context.on("request", lambda request: addresses.append(request.url))
    with running(folder) as address, contextlib.closing(context):
        tab.goto(address + place)
        yield Owner(tab)
    assert errors == []
    assert [each for each in addresses if not re.match(r"(blob:)?http://127\.0\.0\.1:", each)] == []


class Owner:
    def __init__(self, tab):
        self.tab = tab

    def reach(self, target):
        """Presses Tab or Shift+Tab until it has the focus."""
        expect(target).to_be_enabled(timeout=PATIENCE_MS)
        for _ in range(120):
            if not (key := target.evaluate(_KEY_TOWARDS)):
                return
            self.tab.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {target}")

    def press(self, name, role="button"):
        target = self.tab.get_by_role(role, name=name).first
        self.reach(target)
        self.tab.keyboard.press("Space" if role == "checkbox" else "Enter")

    def follow(self, name):
        self.press(name, "link")

    def fill(self, label, text):
        self.reach(self.tab.get_by_role("textbox", name=label, exact=True))
        self.tab.keyboard.press("Control+a")
        self.tab.keyboard.type(text)
        self.tab.keyboard.press("Tab")

    def answer(self, text):
        """In a dialog that asks for one thing."""
        expect(self.tab.locator("dialog input")).to_be_focused()
        self.tab.keyboard.press("Control+a")
        self.tab.keyboard.type(f"{text}\n")
        self.tab.wait_for_selector("dialog", state="hidden")

    def choose(self, label, start_of_option):
        self.reach(self.tab.get_by_role("combobox", name=label, exact=True))
        self.tab.keyboard.type(start_of_option)

    def give(self, field, path):
        self.reach(self.tab.locator(field))
        with self.tab.expect_file_chooser() as chooser:
            self.tab.keyboard.press("Space")
        chooser.value.set_files(path)

    def sees(self, text, within="body"):
        expect(self.tab.locator(within)).to_contain_text(text, timeout=PATIENCE_MS)

    def waits_until_saved(self):
        expect(self.tab.locator("#saving")).to_have_text("Saved", timeout=PATIENCE_MS)

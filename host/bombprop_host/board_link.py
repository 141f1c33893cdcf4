"""Finds the board's data port, opens it and shakes hands. docs/usb-protocol.md has the protocol."""

import contextlib
import json
import os
import time
from dataclasses import dataclass
from typing import Any, Self

import serial
from adafruit_board_toolkit import circuitpython_serial

from bombprop import VERSION
from bombprop.operator.hello import PROTOCOL
from bombprop_host.common.errors import UsageError, UserError

LONGEST_LINE = 65_536  # a setup line holds an owner's puzzles
ANSWER_SECONDS = 8.0  # a reset takes about three
_READ_SECONDS = 0.02


class NoBoard(UserError):
    """Nothing that we can talk to is there, or it has gone."""


class BoardRefused(UserError):
    """The board understood, and said no."""


@dataclass(frozen=True)
class Reply:
    verb: str  # "?" if the board could not tell
    value: Any = None
    error: str = ""

    @classmethod
    def parse(cls, line: str) -> Self | None:
        """None for anything but a whole reply."""
        try:
            word, verb, rest = f"{line} ".split(" ", 2)
            if word == "ok":
                return cls(verb, json.loads(rest) if rest else None)
        except (ValueError, RecursionError):
            return None
        return cls(verb, error=rest.strip()[:200] or "refused") if word == "error" else None


class Lines:
    """Cuts a stream of bytes into lines. One that is too long comes out as "?"."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[str]:
        *lines, partial = (self._partial + data).split(b"\n")
        self._partial = partial[: LONGEST_LINE + 1]
        return [
            "?" if len(line) > LONGEST_LINE else line.decode(errors="replace").strip()
            for line in lines
        ]


def check_hello(hello: Any) -> str:
    """Raises NoBoard if we cannot talk to this firmware. Gives a warning if it is not ours."""
    if not isinstance(hello, dict) or "protocol" not in hello:
        raise NoBoard("The board answers, but not as a bombprop does. Run bombprop flash.")
    theirs = str(hello.get("firmware"))[:20]
    remedy = "Run bombprop flash between games, or install the board's version on this computer."
    if hello["protocol"] != PROTOCOL:
        raise NoBoard(
            f"The board runs firmware {theirs}, with protocol {str(hello['protocol'])[:9]}; "
            f"this is bombprop {VERSION}, with protocol {PROTOCOL}. {remedy}"
        )
    if theirs != VERSION:
        return f"The board runs firmware {theirs}, but this is bombprop {VERSION}. {remedy}"
    return ""


def find_ports() -> list[str]:
    try:
        ports = sorted(port.device for port in circuitpython_serial.data_comports())
        has_board = ports or circuitpython_serial.repl_comports()
    except Exception as error:  # pyserial raises all sorts when a device leaves in mid-search
        raise NoBoard(
            f"The list of USB ports could not be read ({error}). If that lasts, "
            "name the port with --serial."
        ) from None
    if ports:
        return ports
    if has_board:
        raise NoBoard(
            "A CircuitPython board is plugged in, but has no data port. Run bombprop flash, "
            "then cut all power to the Pico and plug it in again."
        )
    raise NoBoard(
        "No board found. Plug the prop in with a USB cable that carries data, "
        "or name its port with --serial."
    )


class BoardLink:
    """An open port on which a bombprop has answered `hello`. Every call blocks."""

    def __init__(self, port: str) -> None:
        self.port = port
        self.unasked: list[str] = []  # lines that `ask` passed over, such as the journal's
        self._lines = Lines()
        self._serial = _open(port)
        try:
            # The "?" spoils any half-sent line, so that "solve-module 3" cannot become "solve".
            self.exchange(b"?\n")
            self.hello: dict[str, Any] = self.ask("hello")
            self.warning = check_hello(self.hello)
        except BaseException:
            self.close()
            raise

    @classmethod
    def connect(cls, port: str | None = None) -> Self:
        """`port` is a device or a pyserial URL. None tries each CircuitPython data port."""
        *others, last = [port] if port else find_ports()
        for other in others:
            try:
                return cls(other)
            except NoBoard:
                continue
        return cls(last)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with contextlib.suppress(Exception):  # its device may have gone
            self._serial.close()

    def exchange(self, outgoing: bytes = b"") -> bytes:
        """Sends these bytes, and gives whatever arrives in the next 20 ms."""
        try:
            if outgoing:
                self._serial.write(outgoing)
            return self._serial.read(LONGEST_LINE)
        except Exception:  # as in `find_ports`
            raise NoBoard(f"The link to {self.port} broke. Check the cable.") from None

    def ask(self, line: str) -> Any:
        """The reply's JSON, if it has any. Raises BoardRefused or NoBoard."""
        outgoing, verb = f"{line}\n".encode(), line.split()[0]
        deadline = time.monotonic() + ANSWER_SECONDS
        while time.monotonic() < deadline:
            answer = None
            for heard in self._lines.feed(self.exchange(outgoing)):
                reply = Reply.parse(heard)
                if not reply:
                    self.unasked.append(heard)
                elif reply.verb == verb:
                    answer = reply
            if answer and answer.error:
                raise BoardRefused(answer.error)
            if answer:
                return answer.value
            outgoing = b""
        raise NoBoard(
            f"{self.port} does not answer. It must be the second of the board's two serial ports, "
            "with the firmware running: see bombprop flash."
        )


def _open(port: str) -> serial.Serial:
    try:
        # Never 1200 baud, which sends a Pico to its bootloader.
        opened = serial.serial_for_url(
            port, 115_200, timeout=_READ_SECONDS, write_timeout=2, exclusive=True, do_not_open=True
        )
    except ValueError as error:
        raise UsageError(
            f"--serial {port}: {error}. Give a port such as COM5 or /dev/ttyACM1, "
            "or socket://HOST:PORT."
        ) from None
    except Exception as error:  # hwgrep:// searches the ports here
        raise _cannot_open(port, error) from None
    try:
        opened.open()
    except Exception as error:  # as in `find_ports`
        raise _cannot_open(port, error) from None
    return opened


def _cannot_open(port: str, error: Exception) -> NoBoard:
    cause = error.__context__ if isinstance(error.__context__, OSError) else error
    number = getattr(cause, "errno", None) or 0
    reason = os.strerror(number) if number > 0 else cause
    remedy = "Check the cable, and close any other program that has the port open."
    if isinstance(cause, PermissionError) and os.name == "posix":
        remedy = "Join the group that owns the port (often dialout), and log in again."
    return NoBoard(f"Cannot open {port}: {reason}. {remedy}")

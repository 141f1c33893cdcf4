"""Takes lines from the USB port and sends their replies. docs/usb-protocol.md describes them.

The console's constant questions, `status` and `check`, are answered here. Other commands are rare,
so a small board loads their code for each one.
"""

from __future__ import annotations

from bombprop import memory
from bombprop.game import journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bombprop.builds.build import Build
    from bombprop.life.cycle import LifeCycle
    from bombprop.link import Link
    from bombprop.operator.buttons import TimerButtons
    from bombprop.operator.status import Status
    from bombprop.outputs.recorder import Recorder
    from bombprop.outputs.show import Show


class Usb:
    def __init__(
        self,
        link: Link,
        build: Build,
        show: Show,
        recorder: Recorder,
        life: LifeCycle,
        buttons: TimerButtons,
        status: Status,
    ) -> None:
        self._link = link
        self._build = build
        self._show = show
        self._recorder = recorder
        self._life = life
        self._buttons = buttons
        self._status = status

    def serve(self, ticks: int) -> bool:
        """Moves bytes both ways, and answers one line. False if there was nothing to do."""
        link = self._link
        moved = link.push() | link.listen()
        line = b"" if link.opening else link.receive()  # no reply may interrupt a journal's opening
        if not line:
            return moved
        try:
            reply = self._answer_if_usual(line) or self._answer(line.strip())
        except (ImportError, MemoryError, OSError) as error:  # a PC may be rewriting the drive
            reply = [("error ? the prop met %r; try again\n" % error).encode()]
        self._life.save()  # the journal lines that a command caused go ahead of its reply
        link.send(reply)
        link.push()
        return True

    def _answer_if_usual(self, line: bytes) -> list[bytes]:
        game = self._life.game
        if line == b"status\n":
            return self._status.reply()
        if game and line.startswith(b"check ") and len(line) < 10 and line[6:-1].isdigit():
            slot = int(line[6:-1])
            if not slot or slot in game.bays:
                checksum = journal.checksum(game, slot, self._recorder.listen)
                return [b"ok check [%d,%d,%d]\n" % (game.now, slot, checksum)]
        return []

    def _answer(self, line: bytes) -> list[bytes]:
        """A check's commands come thick and fast, so their code stays loaded during one."""
        if not self._life.check:
            memory.make_room()  # or the code would be strewn over the few large blocks
        try:
            from bombprop.operator.commands import Commands

            self._status.forget()
            return Commands(
                self._build, self._show, self._recorder, self._life, self._buttons, self._status
            ).answer(line)
        finally:
            if not self._life.check:
                memory.unload()

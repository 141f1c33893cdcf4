import re
from contextlib import closing
from pathlib import Path

import pytest

from bombprop.operator.parsing import COMMANDS
from bombprop.settings.room import EVENTS, TOPICS
from bombprop_host.console.board.orders import ORDERS
from bombprop_host.console.desk import Desk, room_of
from bombprop_host.console.history import History
from bombprop_host.settings import config
from console.consoles import settings

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "room-control.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL))
def test_each_example_is_accepted_and_survives_being_written_back(example, tmp_path):
    chosen = settings(example, tmp_path)
    assert config.parse(config.render(chosen.settings).encode()) == chosen.settings
    with closing(History(tmp_path / "history.sqlite")) as history:
        assert Desk(chosen, history).room != room_of(settings("", tmp_path))


def test_the_guides_name_every_command_event_and_topic():
    protocol = (DOCS / "usb-protocol.md").read_text("utf-8")
    assert [n for n in (*ORDERS, *EVENTS.split(), *TOPICS.split()) if f"`{n}`" not in GUIDE] == []
    assert [verb for verb in COMMANDS if not re.search(f"`{verb}[ `]", protocol)] == []


@pytest.mark.parametrize(
    ("toml", "complaint"),
    [
        ('[room.get]\ndefuzed = "http://a"', 'mean "defused"'),
        ('[room.get]\ndefused = "192.168.1.2/won"', "http://HOST"),
        ('[room.mqtt]\ntopic = "room/#"', "not a topic"),
        ('[room.mqtt]\nurl = "http://a"', "mqtt://HOST"),
    ],
)
def test_a_mistake_under_room_is_named_with_its_line(toml, complaint):
    with pytest.raises(config.SettingsError, match="line 2") as caught:
        config.parse(toml.encode())
    assert complaint in str(caught.value)

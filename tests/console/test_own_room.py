"""A room of an owner's own puzzles and sounds, as the console runs it."""

import asyncio
import contextlib
import json
import shutil
import subprocess

import aiohttp
import pytest
from PIL import Image

from bombprop_host.clips import library
from bombprop_host.game_options import panels_for
from bombprop_host.testing.play import PlayedGame
from browser import chromium, page  # noqa: F401
from console.brokers import mosquitto
from console.consoles import TOKEN, eventually, fetch, served, settings
from programs import require

ROOM = """
mission = "dive"
offer = ["dive", "first_bomb"]
seed = 1
intro = 0
[puzzles.hatch]
kind = "code"
title = "The hatch"
answer = "830451"
hints = ["Read the plaque.", "It is brass."]
[puzzles.captain]
kind = "word"
answer = "AKULA"
[puzzles.reactor]
kind = "code"
answer = "310864"
[missions.dive]
cues = ["periscope"]
start_text = "Dive!\\nDive!"
clock_sounds = ["briefing"]
sounds = { start = "briefing", periscope = "alarm" }
modules = [
  { module = "hatch", name = "open", reveal = "Locker 7306" },
  "captain",
  { module = "reactor", after = "open" },
  { module = "button", hints = ["Ask the cook."] },
]
[slots]
1 = "grid"
2 = "row"
3 = "button"
"""
SECRETS = ("830451", "AKULA", "310864", "Locker", "plaque")


@contextlib.contextmanager
def room(folder, broker=None):
    (folder / "sounds").mkdir()
    for name in ("briefing", "alarm"):
        shutil.copy(library.original(folder, "unlock"), folder / "sounds" / f"{name}.wav")
    config = settings(ROOM, folder)
    rig = PlayedGame(config, panels_for(config))
    rig.prepare()
    with served(folder, ROOM, broker, rig=rig) as console:
        yield console


def clock_of(console):
    async def listen():
        address = console.links["clock"].replace("/clock", "/clock/socket")
        async with aiohttp.ClientSession() as client, client.ws_connect(address) as live:
            return (await live.receive_json())["clock"]

    return asyncio.run(listen())


def cards(console):
    return {card["module"]: card for card in console.state["modules"]}


def type_code(console, code):
    keys = [*(f"key{int(digit) or 11}" for digit in code), "key12"]
    console.loop.call_soon_threadsafe(console.rig.slot(1).tap, *keys)


def test_the_game_master_gets_the_owners_hints_and_then_the_answer(tmp_path):
    with room(tmp_path) as console:
        assert [name for name, _ in console.state["missions"]] == ["dive", "first_bomb"]
        console.api("start")
        eventually(lambda: "830451" in str(cards(console)["hatch"]["hints"]))
        hatch, button = cards(console)["hatch"], cards(console)["button"]
        assert (hatch["name"], hatch["next"]["text"]) == ("The hatch", "")
        assert hatch["hints"] == ["Read the plaque.", "It is brass.", "Type 830451, then OK."]
        assert button["hints"][0] == "Ask the cook."
        assert button["hint_kinds"] == ["Hint", "Page", "Rule", "Answer"]
        assert console.api("hint?slot=1&level=3")[0] == 200
        type_code(console, "830451")
        eventually(lambda: console.status("/hatch") == "triggered")
        reactor = cards(console)["reactor"]
        assert (reactor["panel"], reactor["on_panel"]) == (1, True) and reactor["slot"] != 1
        assert console.api("history")[1]["games"][0]["advantages"] == "a hint gave the answer"


def test_no_answer_reaches_the_clock_an_open_address_or_mqtt(tmp_path):
    with mosquitto(tmp_path) as broker, room(tmp_path, broker.url) as console:
        peer, heard = broker.peer(), []

        def look():
            heard.append(clock_of(console))
            heard.extend(fetch(f"{console.root}{path}")[2] for path in ("/", "/clock", "/status/x"))

        peer.hears("bombprop/availability", "online")
        heard.append(console.api("start")[1])
        look()
        assert heard[1]["message"] == "Dive!\nDive!"
        type_code(console, "83045")
        peer.hears("bombprop/event", "strike")
        look()
        for command in ("hint 2", "solve-module 1", "cue nothing", "sound nothing", "solve"):
            peer.say("bombprop/command", command)
        peer.hears("bombprop/reply", '"solve"')
        look()
        journal = fetch(f"{console.root}/api/history/1.journal?token={TOKEN}")[2]
        assert "830451" in journal and "AKULA" in journal
        assert fetch(f"{console.root}/api/history/1.journal")[0] == 401
    told = json.dumps(heard) + str(peer.everything())
    assert "bombprop/state" in told and "homeassistant" in told
    assert [secret for secret in SECRETS if secret in told] == []


@pytest.mark.slow
def test_the_manual_of_a_fixed_mission_has_its_pages_alone_and_no_answer(tmp_path):
    program = require("pdftotext")
    with room(tmp_path) as console:
        pdf = fetch(f"{console.root}/api/manual.pdf?token={TOKEN}", decode=False)[2]
    text = subprocess.check_output([program, "-", "-"], input=pdf).decode().lower()
    assert "the hatch" in text and "the button" in text and "passwords" not in text
    assert [secret for secret in SECRETS if secret.lower() in text] == []


def test_a_new_language_keeps_the_clock_and_message_and_reaches_the_result_card(tmp_path):
    with served(tmp_path, mission="children", missions={}, modules=("button",)) as console:
        for path in (
            "set-time?seconds=1234",
            "say?text=Welcome",
            "locale?name=de",
            "put-back?slot=1",
        ):
            assert console.api(path)[0] == 200
        state = console.state
        assert (state["locale"], state["remaining_ms"]) == ("de", 1_234_000)
        assert state["message"] == "Welcome"
        eventually(lambda: console.api("start")[0] == 200)
        console.api("solve")
        assert clock_of(console)["result"]["title"] != state["title"] == "Junior bomb squad"


@pytest.mark.slow
def test_a_long_message_outlasts_a_restart_but_not_a_reset(tmp_path):
    message = " ".join(["Look under the bunk."] * 8)
    with room(tmp_path) as console:
        console.api("start")
        assert console.api(f"say?text={message.replace(' ', '+')}")[0] == 200
        console.restart()
        eventually(lambda: console.state["message"] == message)
        console.api("reset")
        eventually(lambda: not list(tmp_path.rglob("history-message.json")))


@pytest.mark.slow
def test_the_room_clock_has_the_logo_long_messages_and_the_sounds_left_to_it(page, tmp_path):  # noqa: F811
    expect = pytest.importorskip("playwright.sync_api").expect
    (tmp_path / "manual").mkdir()
    Image.new("RGB", (60, 20), "navy").save(tmp_path / "manual" / "logo.png")
    page.add_init_script("""
        window.heard = [];
        const play = Audio.prototype.play;
        Audio.prototype.play = function () {
            return play.call(this).then(() => heard.push(this.src.match(/sounds.(\\w+)/)[1]));
        };""")
    with room(tmp_path) as console:
        assert "No room clock is open" in console.state["notices"][0]
        assert console.api("sound?name=briefing")[0] == 409
        briefing = console.links["clock"].replace("/clock", "/clock/sounds/briefing")
        assert fetch(briefing)[0] == 404  # it may tell a code, and has not been played
        page.goto(console.links["clock"])
        expect(page.locator("#logo")).to_be_visible(timeout=20_000)
        expect(page.locator("#clock")).not_to_have_text("–:––")
        page.locator("#clock").click()
        console.api("start")
        for path in ("cue?name=periscope", "sound?name=Alarm", "sound?name=briefing"):
            assert console.api(path)[0] == 200
        eventually(lambda: page.evaluate("heard") == ["briefing"] * 2)
        assert fetch(briefing, decode=False)[2] == (tmp_path / "sounds/briefing.wav").read_bytes()
        assert console.api("sound")[0] == 200 and console.api("sound?name=other")[0] == 409

        message = " ".join(["Look under the captain's bunk."] * 16)
        assert console.api(f"say?text={message.replace(' ', '+')}")[0] == 200
        expect(page.locator("#message")).to_have_text(message)
        expect(page.locator("#message")).to_be_in_viewport(ratio=1)
        assert (console.state["message"], console.rig.engine.message) == (message, "")
        console.api("solve")
        expect(page.locator("#message")).to_be_empty()
        console.api("team?name=The+Night+Owls")
        console.api(f"say?text={message.replace(' ', '+')}")
        page.set_viewport_size({"width": 800, "height": 450})
        expect(page.locator("#message")).to_have_text(message)
        for part in ("#logo", "#aided"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)

"""The studio's page in Chromium, on the days when things go less smoothly."""

import re

import pytest
from playwright.sync_api import expect

from bombprop_host.settings import config
from browser import chromium  # noqa: F401
from studio.studios import SMALL_ROOM, tone, visiting

MARKUP = "<img src=x id=i>"
PLACES = [
    "prop",
    "missions",
    "add",
    "write",
    "puzzle/main/safe",
    "story/main/0",
    "sounds",
    "finish",
]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "bomb.toml").write_text(SMALL_ROOM, "utf-8")
    return tmp_path / "bomb.toml"


def test_a_mistake_shows_beside_its_field_and_leads_there_from_elsewhere(chromium, file):  # noqa: F811
    with visiting(chromium, file.parent, "#/missions") as owner:
        owner.fill("Time", "soon")
        owner.tab.keyboard.type("5")  # into the next field, while the first is being saved
        time = owner.tab.get_by_role("textbox", name="Time")
        expect(time).to_have_attribute("aria-invalid", "true")
        owner.sees('"soon" is not a time', ".field:has([aria-invalid])")
        owner.follow("Rehearse and flash")
        expect(owner.tab.get_by_role("button", name="Rehearse")).to_be_disabled()
        owner.follow("Show me")
        owner.fill("Time", "9:00")
        owner.waits_until_saved()
        expect(owner.tab.locator(".mistake")).to_have_count(0)
    mission = config.load(file).settings["missions"]["main"]
    assert (mission["time_ms"], mission["strikes"]) == (540_000, 5)


def test_it_follows_an_editor_but_asks_before_saving_over_one(chromium, file):  # noqa: F811
    with visiting(chromium, file.parent) as owner:
        volume = owner.tab.get_by_role("textbox", name="Volume")
        expect(volume).to_have_value("7", timeout=30_000)
        file.write_text("volume = 1\n")
        expect(volume).to_have_value("1", timeout=30_000)
        volume.fill("2")
        file.write_text("volume = 9\nremember = true\n")
        owner.tab.wait_for_timeout(2500)  # long enough for the page to have looked again
        volume.press("Enter")
        owner.sees("changed somewhere else", "dialog")
        assert file.read_text() == "volume = 9\nremember = true\n"
        owner.press("Make my change")
        owner.waits_until_saved()
        assert file.read_text() == "volume = 2\nremember = true\n"

        file.write_text("mission = children\n")
        owner.sees("Line 1 is not strict TOML")
        expect(volume).to_be_disabled()


def test_every_screen_fits_names_its_controls_and_keeps_text_as_text(chromium, file):  # noqa: F811
    text = SMALL_ROOM.replace('kind = "code"', f'kind = "code"\ntitle = "{MARKUP}"')
    file.write_text(text.replace("time =", f'title = "{MARKUP}"\ntime ='), "utf-8")
    with visiting(chromium, file.parent) as owner:
        tab, address = owner.tab, owner.tab.url
        for place in PLACES:
            tab.goto(f"{address}#/{place}")
            main = tab.locator(f"#view-{place.split('/')[0]}")
            assert main.evaluate("main => main.scrollWidth <= main.clientWidth"), place
            assert place in ("prop", "add", "write") or MARKUP in main.inner_text()
            assert not tab.locator("#i").count()
            for role in ("button", "textbox", "combobox", "checkbox", "link"):
                named = main.get_by_role(role, name=re.compile(r"\w"))
                assert named.count() == main.get_by_role(role).count(), (place, role)


def test_a_dropped_sound_is_kept_and_plays(chromium, file):  # noqa: F811
    drop = """(zone, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "Gong.wav"));
      zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }"""
    with visiting(chromium, file.parent, "#/sounds") as owner:
        owner.tab.locator(".drop", has_text="Drop sounds").evaluate(drop, list(tone(0.2)))
        with owner.tab.expect_response("**/api/sounds/gong?*") as heard:
            owner.press("Hear Gong")
        assert heard.value.ok
    assert (file.parent / "sounds/gong.wav").read_bytes() == tone(0.2)


def test_a_variant_asks_before_a_shared_puzzle_changes_and_undo_says_what(chromium, file):  # noqa: F811
    file.write_text(SMALL_ROOM + '[missions.easy]\nbased_on = "main"\n', "utf-8")
    with visiting(chromium, file.parent, "#/missions/easy") as owner:
        owner.press("Edit SAFE")
        owner.press("Only in “Easy”")
        owner.fill("Answer 1", "7")
        owner.waits_until_saved()
        puzzles = config.load(file).settings["puzzles"].values()
        assert [puzzle["answer"] for puzzle in puzzles] == [["12"], ["7"]]
        owner.press("Undo")
        owner.sees("Undid the change to “SAFE”: answer.")


def test_a_breadboards_owner_can_choose_its_lights(chromium, file):  # noqa: F811
    with visiting(chromium, file.parent, "#/prop") as owner:
        owner.tab.get_by_role("radio", name="Breadboard").check()
        expect(owner.tab.get_by_role("combobox", name="Lights")).to_have_value("RGB")
        owner.choose("Lights", "Green")
        owner.waits_until_saved()
    assert config.load(file).settings["pixels"] == {"all": ["GRB"]}

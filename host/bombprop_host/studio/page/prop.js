// Step 1: what the room is played on, and the settings that all its missions share.

import { choose, complaints, field, fields, idOf, more, problemsAt, ticks } from "./fields.js";
import { h } from "./morph.js";
import { editable, heading, image } from "./pieces.js";
import { buildOf, inWords, schema, valueAt } from "./places.js";
import { edit, set, store } from "./store.js";

const BUILDS = {
  macropad: ["MacroPad", "Bought ready-made from Adafruit. No tools are needed."],
  breadboard: ["Breadboard", "A Pico, a screen and buttons, pushed together with no soldering."],
  case: ["The case", "The full prop, with a panel for each module. It takes a workshop."],
};
const IN_THE_CASE = ["wires", "button", "simon_stops", "keypads", "passwords", "mazes"];

export function propView() {
  const general = schema();
  const offer = ticks(["offer"], store.room.missions.map(({ name, keys }) => [name, String(keys.title)]));
  return [
    heading("What will they play on?", "Choose the prop that you have, or plan to get. You can change it later."),
    editable(
      h("div.builds", { role: "radiogroup", ariaLabel: general.build.label }, general.build.choices.map(buildCard)),
      complaints(problemsAt(["build"])),
      h("div.form.across", null, field(general.room.fields.name, ["room", "name"]), fields(general, [], ["locale", "volume"]),
        buildOf() === "breadboard" && lightsField()),
      more("More settings for the whole room",
        fields(general, [], ["brightness", "intro", "edition", "seed", "colour_blind", "strike_limit", "buzzer_tunes", "remember"]),
        field(general.offer, ["offer"], { control: offer })),
    ),
  ];
}

function lightsField() {
  const path = ["pixels", "all"];
  const orders = { RGB: "Red first, as in the guide", GRB: "Green first" };
  const control = choose(idOf(path), orders, valueAt(path) ?? "RGB", (order) => set(path, order));
  return field(schema().pixels, path, { control, label: "Lights", help: "Change this if a solved module shows red." });
}

function buildCard(build) {
  const [title, line] = BUILDS[build] ?? [inWords(build), ""];
  const pictures = build === "case" ? IN_THE_CASE.map((module) => image({ module })) : image({ build, module: "simon_stops" });
  const id = idOf(["build", build]);
  const onchange = async () => {
    store.drafts.set("build", build);
    await edit(set(["build"], build));
    if (store.drafts.get("build") === build) store.drafts.delete("build");
    store.redraw();
  };
  const checked = build === (store.drafts.get("build") ?? buildOf());
  return h("label.card.build", null,
    h(`span.picture.of-${build}`, null, pictures),
    h("span.choice", null, h("input", { id, type: "radio", name: "build", checked, onchange }), h("strong", null, title)), h("small", null, line));
}

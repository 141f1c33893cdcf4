// The frame round every step: the steps, saving, undo, and the one thing to do next.

import { shownProblems } from "./fields.js";
import { finishView, problemLine } from "./finish.js";
import { propStanding } from "./flash.js";
import { goBack } from "./history.js";
import { missionsView } from "./missions.js";
import { h, morphChildren } from "./morph.js";
import { addView, writeView } from "./picker.js";
import { button } from "./pieces.js";
import { counted, here, isStillEmpty, link, puzzleNamed, roomName } from "./places.js";
import { propView } from "./prop.js";
import { puzzleView } from "./puzzle.js";
import { $ } from "./shared/parts.js";
import { soundsView } from "./sounds.js";
import { startView } from "./start.js";
import { isJudged, mistakes, poll, store } from "./store.js";
import { storyView } from "./story.js";

const STEPS = { prop: "The prop", missions: "Missions", story: "Story", sounds: "Sounds and logo", finish: "Rehearse and flash" };
const VIEWS = { prop: propView, missions: missionsView, story: storyView, sounds: soundsView, finish: finishView, add: addView, write: writeView, puzzle: puzzleView };
const WAYS_BACK = { add: "Back to the mission", write: "Back to the mission", puzzle: "Done" };

function currentView() {
  const { view, mission, detail } = here();
  if (!store.room || view === "rooms") return "rooms";
  if (!mission) return "finish"; // the file cannot be read at all, and that step lists why
  if (!Object.hasOwn(VIEWS, view ?? "")) return "prop";
  return view === "puzzle" && !puzzleNamed(detail)?.kind ? "missions" : view;
}

function steps(view) {
  const step = ([name, title], at) =>
    h("a.step", { href: link(name), ariaCurrent: name === (view in WAYS_BACK ? "missions" : view) ? "step" : null }, h("b.number", null, `${at + 1}`), title);
  return h("aside", null,
    h("p.brand", null, "bombprop studio"),
    h("nav", { ariaLabel: "Steps" }, Object.entries(STEPS).map(step)),
    h("div.whereabouts", null, h("a", { href: link("rooms") }, "Start or open another room"), h("small", null, `Kept in ${store.room.folder}`)));
}

function top() {
  const { can_undo, can_redo, locked, to_reprint } = store.room;
  const [standing, count] = [propStanding(), mistakes().filter((problem) => !isStillEmpty(problem)).length];
  const saving = store.offline ? "Not connected" : locked ? "Read only" : store.saving ? "Saving…" : store.drafts.size ? "Typing…" : "Saved";
  return h("header", null,
    h("strong.room-name", null, roomName()),
    h("small", { id: "saving" }, saving),
    h("span.pills", null,
      !isJudged() && !store.offline && h("span.pill.slow", null, "Checking the room…"),
      count > 0 && h("a.pill.warn", { href: link("finish") }, `${counted(count, "thing")} to finish or mend`),
      to_reprint.length > 0 && h("a.pill.warn", { href: link("finish", to_reprint[0]) }, "Print the manual again"),
      standing && h(`a.pill.${standing[0]}`, { id: "standing", href: link("finish") }, standing[1])),
    button("Undo", goBack("undo"), "quiet", { disabled: !can_undo }),
    button("Redo", goBack("redo"), "quiet", { disabled: !can_redo }));
}

function notices() {
  const { locked } = store.room ?? {};
  return h("div.notices", { role: "alert" },
    store.offline && h("p.mistake", null, store.offline),
    locked && h("p.warning", null, h("strong", null, "The studio leaves this room's bomb.toml alone. "), locked, "\nMend that in a text editor, and this page will follow."));
}

// Drawn after the step, so that it knows which mistakes are not in view.
function bottom(view) {
  const isOnTheWay = (problem) => isStillEmpty(problem) && (view === "prop" || view in WAYS_BACK);
  const elsewhere = mistakes().find((problem) => !shownProblems.has(problem) && !isOnTheWay(problem));
  const next = Object.keys(STEPS)[Object.keys(STEPS).indexOf(view) + 1];
  const way = view in WAYS_BACK ? h(`a.button.${view === "puzzle" ? "yes" : ""}`, { href: link("missions") }, WAYS_BACK[view]) : next && h(`a.button.${view === "prop" || here().mission?.entries.length ? "yes" : ""}`, { href: link(next) }, `Next: ${STEPS[next]}`);
  return h("footer", { hidden: !way }, h("div.problem-list", null, elsewhere && problemLine(elsewhere)), way);
}

let drawn = "";
let isDrawing = false;
store.redraw = () => {
  if (!store.catalogue || isDrawing) return; // removing a field that has the focus fires its events
  isDrawing = true;
  try {
    draw(currentView());
  } finally {
    isDrawing = false;
  }
};

function draw(view) {
  shownProblems.clear();
  const hadFocus = $("main")?.contains(document.activeElement);
  const main = h("main", { id: `view-${view}` }, h("div.content", null, notices(), view === "rooms" ? startView() : VIEWS[view](here())));
  morphChildren($("#app"), view === "rooms" ? [main] : [steps(view), top(), main, bottom(view)]);
  document.title = store.room ? `${roomName()} · bombprop studio` : "bombprop studio";
  if (drawn !== view || (hadFocus && document.activeElement === document.body)) $("h1").focus({ preventScroll: true });
  drawn = view;
}

addEventListener("hashchange", () => {
  if (document.activeElement.matches("input, textarea")) document.activeElement.blur(); // which saves it
  store.redraw();
});
addEventListener("resize", store.redraw);
addEventListener("beforeunload", (event) => (store.saving || store.drafts.size) && event.preventDefault());
// A file that misses its target must not replace the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, input:not([type=checkbox], [type=radio]), dialog *");
  if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z" || isTyping || !store.room) return;
  event.preventDefault();
  goBack(event.shiftKey ? "redo" : "undo")();
});
poll();

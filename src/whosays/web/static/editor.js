// The annotation editor: its commands, and the buttons and keys that give them.

import { Draft, GROUPS, agentId, blankMark } from "./draft.js";
import { showFeatures, watchFeatures } from "./features.js";
import { post, say } from "./notice.js";
import { Sheet } from "./sheet.js";

const byId = (id) => document.getElementById(id);
const given = JSON.parse(byId("given").textContent);
const sheet = new Sheet(byId("sheet"), given.text);
const draft = new Draft(given.draft, show);
const whole = byId("whole").elements;
const LABELS = ["opinion-piece", "flame"];

function show() {
  const { marks, mode, labels, started } = draft.content;
  sheet.draw(marks);
  sheet.point(draft.mark);
  showFeatures(draft, sheet);
  whole.mode.value = mode;
  for (const name of LABELS) whole[name].value = { true: "yes", false: "no" }[labels[name]] ?? "";
  byId("undo").disabled = !draft.canUndo;
  byId("redo").disabled = !draft.canRedo;
  byId("offer").hidden = marks.length > 0;
  const origin = started === "blank" ? "started blank" : `started from ${started}`;
  const state = [draft.version ? `version ${draft.version}` : "new", origin, `marks: ${marks.length}`];
  byId("standing").textContent = [...state, ...(draft.isUnsaved ? ["not saved"] : [])].join(" · ");
}

function withSelection(use) {
  if (sheet.span) use(sheet.span);
  else say("Select some words first.", true);
}

// A first guess, for the annotator to change: the last agent marked in this sentence, or the writer.
function likelySource(kind, start, end) {
  if (kind === "agent") return ["w", agentId(sheet.words(start, end).split(/\s+/).slice(-4).join(" ")) || "someone"];
  if (!GROUPS[kind].includes("frame")) return [];
  const near = draft.content.marks.filter(
    (mark) => mark.kind === "agent" && mark.source.length && mark.end <= start && !/[.!?]\s/.test(sheet.words(mark.end, start)),
  );
  return [...(near.sort((a, b) => a.end - b.end).at(-1)?.source ?? ["w"])];
}

function addMark(kind) {
  withSelection(([start, end]) => {
    const source = draft.isDeep ? likelySource(kind, start, end) : [];
    draft.change(({ marks }) => (draft.current = marks.push({ ...blankMark(kind, start, end), source }) - 1));
    sheet.moveTo(end);
  });
}

function step(direction) {
  const { marks } = draft.content;
  const order = [...marks.keys()].sort((a, b) => marks[a].start - marks[b].start || a - b);
  if (!order.length) return;
  const at = draft.mark ? order.indexOf(draft.current) : Math.min(0, -direction);
  draft.choose(order.at((at + direction) % order.length));
  sheet.moveTo(draft.mark.end);
}

let saving = false;
async function save(version = draft.version) {
  if (saving || byId("save").disabled) return;
  saving = true;
  const focused = document.activeElement;
  focused.blur(); // commits a name that is still being typed
  focused.focus({ preventScroll: true });
  const content = structuredClone(draft.content);
  const reply = await post(byId("tools").dataset.save, JSON.stringify({ ...content, version }), { "Content-Type": "application/json" });
  saving = false;
  if (!reply) return;
  byId("conflict").hidden = !("newer" in reply);
  if ("newer" in reply) {
    byId("save-anyway").onclick = () => save(reply.newer);
    return byId("conflict").scrollIntoView({ block: "center" });
  }
  draft.markSaved(content, reply.version);
  const address = new URL(location);
  address.searchParams.delete("version");
  history.replaceState(null, "", address);
  say(`Saved as version ${reply.version}.`);
}

async function suggest() {
  say("The model is reading…");
  byId("suggest").disabled = true;
  const reply = await post(byId("tools").dataset.suggest);
  byId("suggest").disabled = false;
  if (!reply) return;
  const { started, started_from, marks } = reply;
  draft.change((content) => Object.assign(content, { started, started_from, mode: "deep", marks: [...content.marks, ...marks] }));
  say(`The model suggests ${marks.length} marks. Check each with J and K.`);
}

// A feature's key works only where the form shows that feature.
const feature = (group, changes) => () => {
  if (draft.isDeep && draft.mark && (!group || GROUPS[draft.mark.kind].includes(group))) changes();
};
const toggle = (group, flag) => feature(group, () => draft.editMark({ [flag]: !draft.mark[flag] }));
const setting = (name, value) => feature("opinion", () => draft.editMark({ [name]: value }));

const commands = {
  undo: () => draft.undo(),
  redo: () => draft.redo(),
  save: () => save(),
  suggest,
  target: feature("frame", () => withSelection((span) => draft.editMark({ targets: [...draft.mark.targets, span] }))),
  resize: () => withSelection(([start, end]) => draft.editMark({ start, end })),
  remove: () => draft.mark && draft.change(({ marks }) => {
    marks.splice(draft.current, 1);
    draft.current = null;
  }),
};
const withControl = { z: commands.undo, y: commands.redo, s: commands.save };
const keys = {
  t: commands.target, r: commands.resize, delete: commands.remove, backspace: commands.remove,
  j: () => step(1), k: () => step(-1),
  d: () => draft.change((content) => (content.mode = draft.isDeep ? "shallow" : "deep")),
  i: toggle("frame", "implicit"), x: toggle("frame", "insubstantial"), u: toggle(null, "uncertain"),
  "+": setting("polarity", "positive"), "=": setting("polarity", "positive"), "-": setting("polarity", "negative"),
  n: setting("polarity", "neutral"), b: setting("polarity", "both"),
  ...["neutral", "low", "medium", "high", "extreme"].map((intensity) => setting("intensity", intensity)),
};

for (const [id, command] of Object.entries(commands)) byId(id).onclick = command;
for (const button of document.querySelectorAll("[data-kind]")) {
  button.onclick = keys[button.dataset.letter] = () => addMark(button.dataset.kind);
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase(); // choosing from a list of names sends none
  const control = event.ctrlKey || event.metaKey;
  let command = control ? withControl[key === "z" && event.shiftKey ? "y" : key] : !event.altKey && keys[key];
  if (target.matches("input:not([type=checkbox])") ? !(control && key === "s") : target.matches("select") && !control) command = null;
  if (key === "escape") command = () => sheet.moveTo(draft.mark?.end ?? 0);
  if (key === "enter" && target === sheet.element) command = () => byId("features").elements.kind.focus();
  if (!command) return;
  event.preventDefault();
  command();
});

// A double click selects a word, perhaps as a target, so it gives back the mark that its first click left.
let beforeClick = null;
sheet.element.addEventListener("click", ({ detail: clicks }) => {
  const [start, end] = sheet.place ?? [];
  if (clicks <= 1) beforeClick = draft.current;
  if (start !== end) return draft.choose(beforeClick);
  const under = [...draft.content.marks.entries()].filter(([, mark]) => mark.start <= start && start <= mark.end).map(([at]) => at);
  if (under.length) draft.choose(under[(under.indexOf(draft.current) + 1) % under.length]);
});

byId("whole").addEventListener("change", ({ target: { name, value } }) => draft.change((content) => {
  if (name === "mode") content.mode = value;
  else if (value) content.labels[name] = value === "yes";
  else delete content.labels[name];
}));

addEventListener("beforeunload", (event) => draft.isUnsaved && event.preventDefault());
watchFeatures(draft);
show();

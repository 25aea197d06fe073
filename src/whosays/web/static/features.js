// The form with the features of the mark being edited.

import { GROUPS, agentId } from "./draft.js";

const form = document.getElementById("features");
const FLAGS = ["implicit", "insubstantial", "uncertain"];
const typeFields = [...form.querySelectorAll("[name^='type ']")];
const typeOf = (field) => field.name.slice("type ".length);

export function showFeatures(draft, sheet) {
  const { mark } = draft;
  form.hidden = !mark;
  if (!mark) return;
  const groups = draft.isDeep ? ["deep", ...GROUPS[mark.kind]] : [];
  for (const part of form.querySelectorAll("[data-for]")) {
    part.hidden = !part.dataset.for.split(" ").some((group) => groups.includes(group));
  }
  const fields = form.elements;
  document.getElementById("words").textContent = sheet.words(mark.start, mark.end) || "(no words of its own)";
  for (const name of ["kind", "intensity", "polarity"]) fields[name].value = mark[name] ?? "";
  for (const name of FLAGS) fields[name].checked = mark[name];
  for (const box of fields.attitudes) box.checked = mark.attitudes.includes(box.value);
  for (const field of typeFields) field.value = mark.types[typeOf(field)] ?? "none";
  fields.name.value = mark.source.at(-1) ?? "";
  document.getElementById("agents").replaceChildren(...draft.agents.map((name) => new Option(name)));
  showChain(draft);
  document.getElementById("targets").replaceChildren(...mark.targets.map((span) => targetRow(draft, sheet, span)));
}

// One list for each link, from the outside in, and an empty one to go a step deeper.
function showChain(draft) {
  const isAgent = draft.mark.kind === "agent";
  const links = isAgent ? draft.mark.source.slice(0, -1) : draft.mark.source;
  const chain = document.getElementById("chain");
  const focused = [...chain.children].indexOf(document.activeElement);
  if (isAgent && !draft.mark.source.length) chain.parentElement.hidden = true; // until it has a name
  document.getElementById("chain-title").textContent = isAgent ? "According to" : "Source, from the outside in";
  chain.replaceChildren(...[...links, ""].map((link, place) => {
    const list = Object.assign(document.createElement("select"), { name: "chain", ariaLabel: `Link ${place + 1} of the source` });
    const names = place === 0 && [undefined, "w"].includes(links[0]) ? ["w"] : [...draft.agents, "implicit", "w"];
    list.append(new Option(link ? "–" : "add…", ""), ...names.map((name) => new Option(name === "w" ? "writer" : name, name)));
    list.value = link;
    return list;
  }));
  chain.children[Math.min(focused, links.length)]?.focus();
}

function targetRow(draft, sheet, span) {
  const [row, button] = ["li", "button"].map((tag) => document.createElement(tag));
  Object.assign(button, { type: "button", textContent: "✕", ariaLabel: "Remove this target" });
  button.onclick = () => draft.editMark({ targets: draft.mark.targets.filter((other) => other !== span) });
  row.append(button, ` ${sheet.words(...span)}`);
  return row;
}

export function watchFeatures(draft) {
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target: { name, value, checked } }) => {
    const given = new FormData(form);
    if (name === "kind") draft.setKind(value);
    else if (name === "name") draft.nameAgent(agentId(value));
    else if (name === "attitudes") draft.editMark({ attitudes: given.getAll(name) });
    else if (FLAGS.includes(name)) draft.editMark({ [name]: checked });
    else if (name === "chain") {
      const own = draft.mark.kind === "agent" ? draft.mark.source.slice(-1) : [];
      draft.editMark({ source: [...given.getAll(name).filter(Boolean), ...own] });
    } else if (name.startsWith("type ")) {
      const chosen = typeFields.filter((field) => field.value !== "none");
      draft.editMark({ types: Object.fromEntries(chosen.map((field) => [typeOf(field), field.value])) });
    } else draft.editMark({ [name]: value || null });
  });
}

// The text in the editor: its marks, and what is selected in it.

import { highlight, rangeOf, selected } from "./offsets.js";

const LETTERS = Object.fromEntries(
  [...document.querySelectorAll("[data-kind]")].map(({ dataset }) => [dataset.kind, dataset.letter.toUpperCase()]),
);

export class Sheet {
  #drawn;

  constructor(element, text) {
    this.element = element;
    this.characters = [...text];
    this.lastSelected = null; // kept while the focus is on a button
    // It is editable only so that it has a caret.
    for (const name of ["beforeinput", "drop", "paste"]) element.addEventListener(name, (event) => event.preventDefault());
    element.addEventListener("compositionend", () => this.draw(JSON.parse(this.#drawn), true));
    document.addEventListener("selectionchange", () => (this.lastSelected = selected(element) ?? this.lastSelected));
  }

  words(start, end) {
    return this.characters.slice(start, end).join("");
  }

  get place() {
    return selected(this.element) ?? this.lastSelected;
  }

  // The selection without white space at its ends, or null.
  get span() {
    let [start, end] = this.place ?? [0, 0];
    while (start < end && /\s/.test(this.characters[start])) start++;
    while (start < end && /\s/.test(this.characters[end - 1])) end--;
    return start < end ? [start, end] : null;
  }

  moveTo(offset) {
    this.element.focus({ preventScroll: true });
    const range = rangeOf(this.element, offset, offset);
    getSelection().collapse(range.startContainer, range.startOffset);
    range.startContainer.parentElement.scrollIntoView({ block: "nearest" });
  }

  draw(marks, force = false) {
    const spans = marks.map(({ kind, start, end }) => ({ kind, start, end }));
    if (JSON.stringify(spans) === this.#drawn && !force) return;
    this.#drawn = JSON.stringify(spans);
    const caret = document.activeElement === this.element && this.place;
    const cuts = [...new Set([0, this.characters.length, ...marks.flatMap(({ start, end }) => [start, end])])];
    const inside = cuts.filter((at) => at <= this.characters.length).sort((a, b) => a - b);
    this.element.replaceChildren(...inside.slice(1).map((end, at) => this.#run(inside[at], end, spans)));
    if (caret) this.moveTo(caret[1]);
  }

  point(mark) {
    highlight("current", this.element, mark ? [[mark.start, mark.end]] : []);
    highlight("related", this.element, mark?.targets ?? []);
  }

  #run(start, end, marks) {
    const covering = marks.filter((mark) => mark.start <= start && end <= mark.end);
    const run = document.createElement("span");
    run.textContent = this.words(start, end);
    run.dataset.start = start;
    run.className = [...new Set(covering.map((mark) => mark.kind))].join(" ");
    const ending = covering.filter((mark) => mark.end === end).map((mark) => LETTERS[mark.kind]);
    if (ending.length) run.dataset.letters = ending.join("");
    return run;
  }
}

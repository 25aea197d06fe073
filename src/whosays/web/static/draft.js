// One annotator's marks in one document, with undo.

export const blankMark = (kind, start, end) => ({
  kind, start, end, source: [], intensity: null, polarity: null, attitudes: [], targets: [],
  implicit: false, insubstantial: false, uncertain: false, types: {}, suggested: false,
});

export const agentId = (name) => name.toLowerCase().match(/[\p{L}\p{N}_]+/gu)?.join("-").slice(0, 50) ?? "";

export const GROUPS = {
  agent: ["agent"],
  "direct-subjective": ["frame", "opinion"],
  "objective-speech-event": ["frame"],
  "expressive-subjectivity": ["frame", "opinion"],
  "subjective-element": ["element"],
  "flame-element": [],
};

export class Draft {
  #past = [];
  #future = [];
  #saved;

  constructor({ version, ...content }, onChange) {
    this.version = version;
    this.content = content;
    this.current = null; // the index of the mark being edited
    this.onChange = onChange;
    this.#saved = JSON.stringify(content);
  }

  get mark() {
    return this.content.marks[this.current];
  }

  get isDeep() {
    return this.content.mode === "deep";
  }

  get isUnsaved() {
    return JSON.stringify(this.content) !== this.#saved;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  get agents() {
    const named = this.content.marks.flatMap((mark) => mark.source);
    return [...new Set(named)].filter((name) => !["w", "implicit"].includes(name)).sort();
  }

  change(edit) {
    this.#past.push(this.#snapshot());
    this.#future = [];
    edit(this.content);
    this.onChange();
  }

  editMark(changes) {
    if (this.mark) this.change(() => Object.assign(this.mark, changes, { suggested: false }));
  }

  // Features that the new kind has no place for would stay on unseen.
  setKind(kind) {
    const { start, end, uncertain, source, targets, implicit, insubstantial, intensity, polarity, attitudes } = this.mark;
    const keeps = (group) => GROUPS[kind].includes(group) && GROUPS[this.mark.kind].includes(group);
    this.editMark({
      ...blankMark(kind, start, end),
      uncertain,
      ...(keeps("frame") && { source, targets, implicit, insubstantial }),
      ...(keeps("opinion") && { intensity, polarity, attitudes }),
    });
  }

  // The last mention of an agent takes its frames along to the new name.
  nameAgent(name) {
    const old = this.mark.source.at(-1);
    const others = this.content.marks.filter((mark) => mark !== this.mark);
    const isLast = this.agents.includes(old) && !others.some((mark) => mark.kind === "agent" && mark.source.at(-1) === old);
    const reporters = this.mark.source.length > 1 ? this.mark.source.slice(0, -1) : ["w"];
    this.change(() => {
      Object.assign(this.mark, { source: name ? [...reporters, name] : [], suggested: false });
      if (isLast && name) for (const mark of others) mark.source = mark.source.map((link) => (link === old ? name : link));
    });
  }

  choose(index) {
    this.current = index;
    this.onChange();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  markSaved(content, version) {
    this.#saved = JSON.stringify(content);
    this.version = version;
    this.onChange();
  }

  #snapshot() {
    return structuredClone({ content: this.content, current: this.current });
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#snapshot());
    Object.assign(this, from.pop());
    this.onChange();
  }
}

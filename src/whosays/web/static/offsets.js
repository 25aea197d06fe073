// Browsers count UTF-16 units, and whosays counts code points. A text is shown as runs, each an
// element with one text node and its first code point's offset in data-start.

const codePoints = (text) => [...text].length;

function offsetOf(container, node, offset) {
  const before = document.createRange();
  before.setStart(container, 0);
  before.setEnd(node, offset);
  const runs = [...container.querySelectorAll("[data-start]")];
  const run = runs.findLast((each) => before.comparePoint(each, 0) === 0);
  if (!run) return Number(runs[0].dataset.start);
  if (!run.contains(node)) return Number(run.dataset.start) + codePoints(run.textContent);
  before.setStart(run, 0);
  return Number(run.dataset.start) + codePoints(before.toString());
}

// [start, end] of the selection, which may be a caret, or null if it lies elsewhere.
export function selected(container) {
  const selection = getSelection();
  if (!selection.rangeCount) return null;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  if (!container.contains(startContainer) && !container.contains(endContainer)) return null;
  const start = container.contains(startContainer) ? [startContainer, startOffset] : [container, 0];
  const end = container.contains(endContainer) ? [endContainer, endOffset] : [container, container.childNodes.length];
  return [offsetOf(container, ...start), offsetOf(container, ...end)];
}

export function rangeOf(container, start, end) {
  const runs = [...container.querySelectorAll("[data-start]")];
  const point = (offset) => {
    const run = runs.findLast((each) => Number(each.dataset.start) <= offset) ?? runs[0];
    const within = Math.max(0, offset - Number(run.dataset.start));
    return [run.firstChild, [...run.textContent].slice(0, within).join("").length];
  };
  const range = document.createRange();
  range.setStart(...point(start));
  range.setEnd(...point(end));
  return range;
}

export function highlight(name, container, spans) {
  CSS.highlights?.set(name, new Highlight(...spans.map((span) => rangeOf(container, ...span))));
}

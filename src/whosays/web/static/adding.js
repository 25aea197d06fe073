// Sends the files that are dropped or chosen.

import { post, say } from "./notice.js";

const zone = document.getElementById("drop");
const OVERHEAD = 1000; // bytes that a file's name and headers add

async function* filesIn(entry) {
  if (entry.isFile) {
    yield [await new Promise((done, fail) => entry.file(done, fail)), entry.fullPath];
    return;
  }
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const inner of batch) yield* filesIn(inner);
  }
}

async function upload(files) {
  const { largest, most } = zone.dataset;
  if (files.length > most || files.reduce((sum, [file]) => sum + file.size + OVERHEAD, 0) > largest) {
    return say(`That is more than ${largest / 1e6} MB or ${most} files. Drop fewer, or use whosays add.`, true);
  }
  const body = new FormData();
  for (const [file, path] of files) body.append("files", file, path);
  const results = document.getElementById("results");
  results.innerHTML = '<p class="working" role="status">Adding… <progress></progress></p>';
  const reply = await post("/add", body);
  results.innerHTML = reply?.html ?? ""; // made by the app's template, which escapes
  if (!reply) return;
  document.getElementById("size").textContent = reply.size;
  say(reply.say);
}

document.addEventListener("dragover", (event) => {
  event.preventDefault();
  zone.classList.add("over");
});
document.addEventListener("dragleave", () => zone.classList.remove("over"));
document.addEventListener("drop", async (event) => {
  event.preventDefault();
  zone.classList.remove("over");
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const files = [];
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (entry) for await (const inner of filesIn(entry)) files.push(inner);
    else files.push([file, file.name]);
  }
  upload(files);
});
zone.querySelector("input").addEventListener("change", ({ target }) => {
  const files = [...target.files].map((file) => [file, file.name]);
  target.value = "";
  upload(files);
});

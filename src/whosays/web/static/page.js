// What every page does: follow long work, and send forms without losing the reader's place.

import { UNREACHABLE, post, say } from "./notice.js";

let latest = 0;

// The app holds each request until there is news, so no timer is needed, which a hidden tab would slow.
async function follow({ early }) {
  const turn = ++latest;
  for (;;) {
    let page;
    try {
      page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    } catch {
      return say(UNREACHABLE, true);
    }
    if (turn !== latest) return;
    const [shown, fresh] = [document, page].map((each) => each.getElementById("results"));
    if (!fresh) return location.reload();
    const isFinal = fresh.dataset.stage === "final";
    if (isFinal || (early && fresh.dataset.stage !== shown.dataset.stage)) replace(shown, fresh);
    if (early || isFinal) document.getElementById("progress").replaceWith(page.getElementById("progress"));
    if (isFinal) return void (document.title = page.title);
  }
}

function replace(shown, fresh) {
  const focused = shown.contains(document.activeElement) && document.activeElement.closest("[id]");
  const next = focused && focused.nextElementSibling?.id;
  shown.replaceWith(fresh);
  if (!focused) return;
  const place = [focused.id, next, "passages"].map((id) => document.getElementById(id)).find(Boolean);
  const control = place?.matches("a, [tabindex]") ? place : place?.querySelector("button");
  control?.focus({ preventScroll: true });
}

async function send(form, submitter) {
  const busy = form.closest(".passage") ?? form;
  if (busy.ariaBusy === "true") return;
  busy.ariaBusy = "true";
  // A control named "action" hides the form's own property.
  const reply = await post(form.getAttribute("action"), new FormData(form, submitter));
  if (reply?.go) return location.assign(reply.go);
  if (reply) await follow({ early: false });
  if (reply?.say) say(reply.say);
  busy.ariaBusy = "false";
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method === "post" && !("plain" in form.dataset)) {
    event.preventDefault();
    send(form, event.submitter);
  }
});

// Keeps empty fields out of the address.
document.addEventListener("formdata", ({ target, formData }) => {
  if (target.method !== "get") return;
  for (const [name, value] of [...formData]) if (value === "") formData.delete(name);
}, true);

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-reveals], [data-in-place], [data-picks]");
  if (!control || event.ctrlKey || event.metaKey) return;
  const { reveals, picks } = control.dataset;
  if (reveals) {
    const form = document.getElementById(reveals);
    form.hidden = !form.hidden;
    control.ariaExpanded = String(!form.hidden);
    form.querySelector("input:not([type=hidden])").focus();
  } else if (picks) {
    for (const choice of control.form.querySelectorAll("fieldset:not(:has(:checked))")) {
      (choice.querySelector(`[value=${picks}]`) ?? choice.querySelector("[value=neither]")).checked = true;
    }
  } else {
    event.preventDefault();
    history.replaceState(null, "", control.href);
    follow({ early: false });
  }
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("input, textarea, select") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key) && !event.repeat) document.querySelector(`[data-key="${event.key}"]`)?.click();
});

for (const field of document.querySelectorAll("[data-remember]")) {
  field.value ||= localStorage.getItem(field.dataset.remember) ?? "";
  field.addEventListener("input", () => localStorage.setItem(field.dataset.remember, field.value));
}

if (document.getElementById("results").dataset.stage !== "final") {
  await follow({ early: true });
  if (scrollY === 0) document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

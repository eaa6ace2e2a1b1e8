// Conveniences only: every page works without this script.
"use strict";

const MILLISECONDS_BETWEEN_LOOKS = 1000;

// Renews the part marked `data-live`, and loads the page anew once it has no such part.
async function followLivePart() {
  const shown = document.querySelector("[data-live]");
  if (!shown) return;
  await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_LOOKS));
  const html = await fetch(shown.dataset.live).then((answer) => answer.text(), () => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]");
  if (!fresh) return location.reload();
  if (!fresh.isEqualNode(shown)) {
    const focused = document.activeElement.id;
    shown.replaceWith(fresh);
    document.getElementById(focused)?.focus();
  }
  followLivePart();
}

function acceptDroppedFiles(zone) {
  const input = zone.querySelector("input");
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("is-over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("is-over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("is-over");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
    if ("sendsAtOnce" in zone.dataset) input.form.requestSubmit();
  });
  input.addEventListener("change", () => {
    const bytes = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(bytes > Number(zone.dataset.mostBytes) ? zone.dataset.tooLarge : "");
    input.reportValidity();
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, textarea, select")) return;
  event.preventDefault();
  document.querySelector(".search [type=search]").focus();
});

// An upload can take a while, and a second click would send it again.
document.addEventListener("submit", (event) => {
  if (event.target.enctype !== "multipart/form-data") return;
  if (event.target.hasAttribute("aria-busy")) event.preventDefault();
  event.target.setAttribute("aria-busy", "true");
});
window.addEventListener("pageshow", () => {
  document.querySelectorAll("form[aria-busy]").forEach((form) => form.removeAttribute("aria-busy"));
});

document.querySelectorAll(".drop").forEach(acceptDroppedFiles);
followLivePart();

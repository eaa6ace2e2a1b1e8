// Zooms and moves the maps by mouse, touch and keyboard. Without it they are still pictures.
"use strict";

const MOST_ZOOM = 64;
const ZOOM_FOR_ALL_NAMES = 4;
const PIXELS_PER_KEY = 60;
const LEAST_DRAG = 4;
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5, 0: 0 };

function makeZoomable(map) {
  const svg = map.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  const middle = { x: width / 2, y: height / 2 };
  const pointers = new Map();
  let [zoom, left, top, dragged] = [1, 0, 0, 0];

  function drawScale() {
    const metresPerPixel = map.dataset.metresPerPixel / zoom;
    const power = 10 ** Math.floor(Math.log10((metresPerPixel * width) / 4));
    const metres = [5, 2, 1].map((n) => n * power).find((m) => m / metresPerPixel <= width / 4);
    const [amount, unit] = metres < 1000 ? [metres, "m"] : [metres / 1000, "km"];
    svg.querySelector(".scale path").setAttribute("d", `M0,0h${metres / metresPerPixel}`);
    svg.querySelector(".scale text").textContent =
      `${amount.toLocaleString(document.documentElement.lang)} ${unit}`;
  }

  function moveBy(x, y) {
    [left, top] = [left + x, top + y];
    svg.querySelector(".world").setAttribute("transform", `translate(${left} ${top}) scale(${zoom})`);
    map.style.setProperty("--zoom", zoom);
    map.classList.toggle("is-zoomed", zoom > 1);
    map.classList.toggle("is-close", zoom >= ZOOM_FOR_ALL_NAMES);
    drawScale();
  }

  // The point `around` stays where it is. A factor of 0 returns to the first view.
  function zoomBy(factor, around = middle) {
    if (!factor) [zoom, left, top, factor] = [1, 0, 0, 1];
    const change = Math.min(Math.max(zoom * factor, map.dataset.leastZoom), MOST_ZOOM) / zoom;
    zoom *= change;
    moveBy((around.x - left) * (1 - change), (around.y - top) * (1 - change));
  }

  const place = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  svg.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    pointers.set(event.pointerId, place(event));
    dragged = 0;
  });
  window.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [before, now] = [pointers.get(event.pointerId), place(event)];
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    dragged += distance(before, now);
    if (other) zoomBy(distance(now, other) / distance(before, other) || 1, other);
    else moveBy(now.x - before.x, now.y - before.y);
  });
  for (const name of ["pointerup", "pointercancel"]) {
    window.addEventListener(name, (event) => pointers.delete(event.pointerId));
  }
  svg.addEventListener("click", (event) => dragged > LEAST_DRAG && event.preventDefault());
  svg.addEventListener("dragstart", (event) => event.preventDefault());
  svg.addEventListener("dblclick", (event) => zoomBy(2, place(event)));

  // Otherwise the wheel scrolls the page past the map.
  svg.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== svg) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / (event.deltaMode ? 8 : 250)), place(event));
  }, { passive: false });

  map.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) moveBy(...ARROWS[event.key].map((way) => way * PIXELS_PER_KEY));
    else if (event.key in ZOOM_KEYS) zoomBy(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  });
  map.querySelectorAll("[data-zoom]").forEach((button) => {
    button.addEventListener("click", () => zoomBy(Number(button.dataset.zoom)));
  });
  map.querySelectorAll("[hidden]").forEach((control) => control.removeAttribute("hidden"));
  map.classList.add("can-move");
}

document.querySelectorAll(".map").forEach(makeZoomable);

// What the pointer and the keys do on the drawing.
import { byId, isNarrow } from "../dom.js";
import { largestFirst } from "../lists.js";
import { NO_SELECTION, currentView, go, linkView, nodeView, toggledOpen } from "../view.js";

const DOUBLE_CLICK_MS = 500;
const ARROW_KEYS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function listenToGestures(drawing) {
  listenToPointer(drawing);
  listenToKeys(drawing);
  // Where the page scrolls, the wheel is the page's. The styles do the same for a swipe.
  const spareWheel = (event) => isNarrow() && !event.ctrlKey && event.stopPropagation();
  drawing.element.addEventListener("wheel", spareWheel, { capture: true, passive: true });
}

function listenToPointer(drawing) {
  // The second half of a double-click must not land on the scene that the first half opened.
  let last = { time: -Infinity };
  const isEcho = (point) =>
    performance.now() - last.time < DOUBLE_CLICK_MS &&
    Math.hypot(point.x - last.point.x, point.y - last.point.y) < 8;

  drawing.network.on("click", ({ pointer: { DOM: point } }) => {
    if (isEcho(point)) return;
    const { node, link } = drawing.thingAt(point);
    const { centre } = drawing.scene;
    const picks = node && centre && node !== centre;
    last = { time: performance.now(), point, picked: picks && node };
    if (picks) go({ link: [], pick: node.id });
    else if (node && !centre) go(nodeView(node));
    else if (link) go(linkView(link.source, link.target));
    else go(NO_SELECTION);
  });
  drawing.element.addEventListener("dblclick", () => {
    if (!last.picked) return;
    const changes = toggledOpen(last.picked);
    // One step of history for the pick and the expansion together.
    go(changes, { replace: changes.open.length > currentView().open.length });
  });
  drawing.element.addEventListener("pointermove", (event) => {
    if (event.buttons) return;
    const { node, link } = drawing.thingAt({ x: event.offsetX, y: event.offsetY });
    drawing.element.style.cursor = node || link ? "pointer" : "grab";
    drawing.light(node ?? null);
  });
  drawing.element.addEventListener("pointerleave", () => drawing.light(null));
}

function listenToKeys(drawing) {
  function step(direction) {
    const order = largestFirst(drawing.scene.marks, (mark) => mark.node === drawing.scene.centre);
    const at = order.findIndex((mark) => mark.node === drawing.lit);
    const next = order.at(at < 0 ? Math.min(direction, 0) : (at + direction) % order.length);
    if (!next) return;
    if (drawing.network.getScale() !== 1) {
      drawing.network.moveTo({ position: next });
      drawing.holdCamera();
    }
    drawing.light(next.node);
    byId("spoken").textContent = drawing.describe(next.node);
  }

  drawing.element.addEventListener("keydown", (event) => {
    const { lit, scene } = drawing;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROW_KEYS) step(ARROW_KEYS[event.key]);
    else if (event.key === "Enter" && lit) go(nodeView(lit));
    else if (event.key === " " && lit && scene.centre) go(toggledOpen(lit));
    else if (event.key === "Escape") go(NO_SELECTION);
    else return;
    event.preventDefault();
  });
  drawing.element.addEventListener("blur", () => drawing.light(null));
}

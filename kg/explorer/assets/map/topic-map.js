// The map of areas and topics. Its text keeps its size under zoom, so a zoom brings more names.
import { counted, fill, isNarrow } from "../dom.js";
import { clamp, total } from "../lists.js";
import { svg, svgPicture } from "../svg.js";
import { themeColours } from "../theme.js";
import { areaPicture } from "./area-picture.js";
import { tileAreas } from "./tiling.js";

const MAP_MARGIN = 12;
const MOST_ZOOM = 4;
const PHONE_PIXELS_AN_AREA = 16_000; // there the page scrolls, so the map takes the height it needs
const PHONE_PIXELS_A_TOPIC = 5000;

export class TopicMap {
  scale = 1;

  constructor(element) {
    this.element = element;
    element.addEventListener("keydown", (event) => this.stepWithArrows(event));
    const onWheel = (event) => {
      if (!event.ctrlKey) return; // a pinch on a touchpad has it too
      event.preventDefault();
      const corner = element.getBoundingClientRect();
      const point = [event.clientX - corner.x, event.clientY - corner.y];
      this.zoom(Math.exp(-clamp(event.deltaY, -25, 25) / 100), point);
    };
    element.addEventListener("wheel", onWheel, { passive: false });
  }

  get camera() {
    return { scale: this.scale };
  }

  set camera(camera) {
    this.scale = camera?.scale ?? 1;
    if (camera && this.scale !== this.drawnScale) this.draw();
  }

  show(shown, filter, size, isDark) {
    const inputs = [shown[0], shown.length, filter, size.width, size.height, isDark];
    const isSame = inputs.every((input, at) => input === this.inputs?.[at]);
    if (isSame && this.scale === this.drawnScale) return;
    this.groups = filter.bySize(shown).map((area) => {
      return { ...area, parts: filter.bySize(area.topic.parts) };
    });
    this.topics = total(this.groups.map(({ parts }) => parts.length));
    Object.assign(this, { inputs, filter, size });
    this.draw();
  }

  get caption() {
    if (!this.groups.length) return "No paper passes the filters.";
    const within = this.groups.length > 1 ? ` in ${counted(this.groups.length, "area")}` : "";
    return `${counted(this.topics, "topic")}${within}.`;
  }

  zoom(factor, point = [this.size.width / 2, this.size.height / 2]) {
    const scale = clamp(this.scale * factor, 1, MOST_ZOOM);
    const corner = [this.element.scrollLeft, this.element.scrollTop];
    const moved = corner.map((at, axis) => ((at + point[axis]) * scale) / this.scale - point[axis]);
    this.camera = { scale };
    this.element.scrollTo(...moved);
  }

  fit() {
    this.camera = { scale: 1 };
  }

  draw() {
    const { scale, groups, element } = this;
    const pixels = groups.length * PHONE_PIXELS_AN_AREA + this.topics * PHONE_PIXELS_A_TOPIC;
    const needed = isNarrow() ? pixels / this.size.width : 0;
    // A size is rounded, and half a pixel too much would bring scroll bars.
    const width = Math.floor(this.size.width * scale) - 1;
    const height = Math.floor(Math.max(this.size.height, needed) * scale) - 1;
    const colours = themeColours();
    const placed = tileAreas(groups, { width: width - 2 * MAP_MARGIN, height: height - 4 });
    const content = placed.map((area) => areaPicture(area, this.filter, colours));
    const moved = svg("g", { transform: `translate(${MAP_MARGIN} 2)` }, content);
    const focused = element.contains(document.activeElement) && document.activeElement;
    fill(element, svgPicture({ width, height }, colours.ground, moved));
    this.drawnScale = scale;
    if (!focused) return;
    const links = [...element.querySelectorAll("a")];
    const same = links.find((link) => link.getAttribute("href") === focused.getAttribute("href"));
    same?.focus({ preventScroll: true });
  }

  stepWithArrows(event) {
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const links = [...this.element.querySelectorAll("a")];
    links.at((links.indexOf(event.target) + step) % links.length)?.focus();
  }

  /** All of it, whatever part is scrolled into sight, and without its links into the page. */
  picture() {
    const copy = this.element.firstElementChild.cloneNode(true);
    for (const link of copy.querySelectorAll("a")) link.replaceWith(svg("g", {}, ...link.children));
    return copy;
  }
}

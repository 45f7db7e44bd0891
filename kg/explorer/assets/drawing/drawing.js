// Shows a scene with vis. A scene has marks (nodes with their places) and arrows.
import { paperCount } from "../components.js";
import { isPaper, nodeTypes } from "../data/graph.js";
import { byId } from "../dom.js";
import { clamp, greatest } from "../lists.js";
import { themeColours } from "../theme.js";
import { placeLabels, touches } from "./labels.js";
import { paintLabel, paintRing, paintTip } from "./paint.js";
import { pictureOf } from "./picture.js";
import { SHAPE_SIZES, arrowStyle } from "./style.js";

const LEAST_READABLE_SCALE = 0.75;

export class Drawing {
  scene = { marks: [], arrows: [] };
  labels = [];
  picked = null;
  lit = null;
  /** What the reader asked for: a {position, scale}, "whole" after Fit, or null for nothing. */
  aim = null;

  constructor(element) {
    this.element = element;
    this.colours = themeColours();
    this.network = new vis.Network(element, {}, JSON.parse(byId("drawing-options").textContent));
    this.canvas = element.querySelector("canvas");
    element.firstElementChild.removeAttribute("tabindex");
    this.network.on("afterDrawing", (context) => this.paintOver(context));
    this.network.on("zoom", () => this.holdCamera());
    this.network.on("dragEnd", ({ nodes }) => nodes.length || this.holdCamera());
  }

  get size() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  get camera() {
    return { aim: this.aim };
  }

  set camera(camera) {
    this.aim = camera?.aim ?? null;
    if (camera) this.moveCamera();
  }

  show(scene, filter, isDark) {
    if (scene === this.scene && isDark === this.isDark) return;
    // After an expansion the keyboard carries on from the same node.
    const lit = scene.centre && scene.centre === this.scene.centre ? this.lit : null;
    Object.assign(this, { scene, filter, isDark, lit, colours: themeColours() });
    this.network.setSize(`${this.size.width}px`, `${this.size.height}px`);
    this.network.setData({
      nodes: scene.marks.map((mark) => visNode(mark, this.colours)),
      edges: scene.arrows.map((arrow) => visEdge(arrow, this.colours)),
    });
    this.moveCamera();
  }

  select(node, [a, b]) {
    this.picked = node;
    const ends = (link) => [link.source, link.target];
    const arrow = this.scene.arrows.find(({ link }) => ends(link).every((n) => n === a || n === b));
    this.network.setSelection({ edges: arrow ? [arrow.link.key] : [] });
    this.network.redraw();
  }

  /** Scenes are laid out to fit. One that has outgrown the window shrinks, but stays readable. */
  moveCamera() {
    if (this.aim?.scale) {
      this.network.moveTo({ ...this.aim });
      return;
    }
    const { marks, centre, attention } = this.scene;
    const reach = (axis) => 2 * greatest(marks.map((mark) => Math.abs(mark[axis])));
    const { width, height } = this.size;
    const fitting = centre ? Math.min(width / (reach("x") + 60), height / (reach("y") + 30)) : 1;
    const scale = clamp(fitting, this.aim === "whole" ? 0.1 : LEAST_READABLE_SCALE, 1);
    const { x, y } = (fitting < scale && attention) || { x: 0, y: 0 };
    this.network.moveTo({ position: { x, y }, scale });
  }

  holdCamera() {
    this.aim = { position: this.network.getViewPosition(), scale: this.network.getScale() };
  }

  fit() {
    this.camera = { aim: "whole" };
  }

  zoom(factor) {
    this.network.moveTo({ scale: clamp(this.network.getScale() * factor, 0.2, 10) });
    this.holdCamera();
  }

  /** The node or link at a point of the screen. A label counts as what it names. */
  thingAt(point) {
    const finger = { ...point, width: 4, height: 4 };
    const number = this.network.getNodeAt(point);
    const mark = this.scene.marks.find(({ node }) => node.number === number);
    const label = this.labels.find(({ boxes }) => boxes.some((box) => touches(box, finger)));
    if (mark || label) return mark ? { node: mark.node } : label;
    const key = this.network.getEdgeAt(point);
    const arrow = this.scene.arrows.find(({ link }) => link.key === key);
    return { link: arrow?.link };
  }

  light(node) {
    if (node === this.lit) return;
    this.lit = node;
    this.network.redraw();
  }

  describe(node) {
    const papers = isPaper(node) ? "" : `, ${paperCount(node, this.filter)}`;
    return `${node.name} (${node.type}${papers})`;
  }

  paintOver(context) {
    const { network, scene, colours, size } = this;
    if (!size.width) return;
    const scale = network.getScale();
    const positions = network.getPositions();
    const spots = new Map();
    for (const { node, radius, x, y } of scene.marks) {
      const spot = network.canvasToDOM(positions[node.number] ?? { x, y });
      spots.set(node, { ...spot, radius: radius * scale });
    }
    const layout = JSON.stringify([size, [...spots.values()]]);
    if (scene !== this.labelled?.scene || layout !== this.labelled.layout) {
      this.labels = placeLabels(scene, spots, scale, size);
      this.labelled = { scene, layout, spots };
    }

    const ratio = this.canvas.width / this.canvas.clientWidth;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    for (const label of this.labels) {
      paintLabel(context, label, label.muted ? colours.muted : colours.ink, colours.ground);
    }
    for (const node of [this.picked, this.lit]) {
      if (spots.has(node)) paintRing(context, spots.get(node), colours.accent);
    }
    if (spots.has(this.lit)) {
      paintTip(context, spots.get(this.lit), this.describe(this.lit), size, colours);
    }
    context.restore();
  }

  picture() {
    const { scene, spots } = this.labelled;
    return pictureOf(scene, spots, this.labels, this.size, this.colours);
  }
}

function visNode({ node, x, y, radius }, colours) {
  const { colour, shape } = nodeTypes.get(node.type);
  const color = isPaper(node)
    ? { background: colours.ground, border: colour }
    : { background: colour, border: colours.ground };
  return {
    id: node.number,
    x,
    y,
    shape,
    color,
    size: radius * SHAPE_SIZES[shape],
    borderWidth: isPaper(node) ? 2 : 1,
    chosen: false,
  };
}

function visEdge(arrow, colours) {
  const { link } = arrow;
  const { colour, width, head, bend, dashes } = arrowStyle(arrow, colours);
  return {
    id: link.key,
    from: link.source.number,
    to: link.target.number,
    width,
    dashes,
    color: { color: colour, hover: colours.accent, highlight: colours.accent },
    arrows: { to: { enabled: true, scaleFactor: head } },
    smooth: bend > 0 && { enabled: true, type: "curvedCW", roundness: bend },
  };
}

// Shows a scene with vis. A scene has marks (nodes with their places), arrows, and maybe regions.
import { byId, counted } from "./dom.js";
import { isPaper, nodeTypes } from "./graph.js";
import { placeLabels, touches } from "./labels.js";
import { clamp, greatest } from "./lists.js";
import { paintLabel, paintRegions, paintRing, paintTip, pictureOf, themeColours } from "./paint.js";
import { spanAt } from "./voronoi.js";

// vis's shapes of one size differ in area; these factors even them out.
const SHAPE_SIZES = { dot: 1, diamond: 1.2, square: 0.88, triangle: 0.95, triangleDown: 0.95 };

export class Drawing {
  scene = { marks: [], arrows: [] };
  labels = [];
  picked = null;
  lit = null;

  constructor(element) {
    this.element = element;
    this.colours = themeColours();
    this.network = new vis.Network(element, {}, JSON.parse(byId("drawing-options").textContent));
    this.canvas = element.querySelector("canvas");
    element.firstElementChild.removeAttribute("tabindex");
    this.network.on("beforeDrawing", (context) => {
      paintRegions(context, this.scene.regions ?? [], this.colours);
    });
    this.network.on("afterDrawing", (context) => this.paintOver(context));
  }

  get size() {
    return { width: this.element.clientWidth, height: this.element.clientHeight };
  }

  show(scene, filter) {
    // After an expansion the keyboard carries on from the same node.
    const lit = scene.centre && scene.centre === this.scene.centre ? this.lit : null;
    Object.assign(this, { scene, filter, lit, colours: themeColours() });
    this.network.setSize(`${this.size.width}px`, `${this.size.height}px`);
    this.network.setData({
      nodes: scene.marks.map((mark) => visNode(mark, this.colours)),
      edges: scene.arrows.map((arrow) => visEdge(arrow, this.colours)),
    });
    this.fit();
  }

  select(node, [a, b]) {
    this.picked = node;
    const ends = (link) => [link.source, link.target];
    const arrow = this.scene.arrows.find(({ link }) => ends(link).every((n) => n === a || n === b));
    this.network.setSelection({ edges: arrow ? [arrow.link.key] : [] });
    this.network.redraw();
  }

  /** Scenes are laid out to fit. One that has outgrown the window shrinks, but stays readable. */
  fit() {
    const { marks, centre, attention } = this.scene;
    const reach = (axis) => 2 * greatest(marks.map((mark) => Math.abs(mark[axis])));
    const { width, height } = this.size;
    const fitting = centre ? Math.min(width / (reach("x") + 60), height / (reach("y") + 30)) : 1;
    const scale = clamp(fitting, 0.75, 1);
    const { x, y } = (fitting < scale && attention) || { x: 0, y: 0 };
    this.network.moveTo({ position: { x, y }, scale });
  }

  zoom(factor) {
    this.network.moveTo({ scale: clamp(this.network.getScale() * factor, 0.2, 10) });
  }

  /** The node, link or area at a point of the screen. A label counts as what it names. */
  thingAt(point) {
    const finger = { ...point, width: 4, height: 4 };
    const number = this.network.getNodeAt(point);
    const mark = this.scene.marks.find(({ node }) => node.number === number);
    const label = this.labels.find(({ boxes }) => boxes.some((box) => touches(box, finger)));
    if (mark || label) return mark ? { node: mark.node } : label;
    const key = this.network.getEdgeAt(point);
    const { x, y } = this.network.DOMtoCanvas(point);
    const region = this.scene.regions?.find(({ outline }) => {
      const [left, right] = spanAt(outline, y);
      return left <= x && x <= right;
    });
    const arrow = this.scene.arrows.find(({ link }) => link.key === key);
    return arrow ? { link: arrow.link } : { area: region?.area };
  }

  light(node) {
    if (node === this.lit) return;
    this.lit = node;
    this.network.redraw();
  }

  describe(node) {
    const papers = isPaper(node) ? "" : `, ${counted(this.filter.papersOf(node), "paper")}`;
    return `${node.name} (${node.type}${papers})`;
  }

  paintOver(context) {
    const { network, scene, colours, size } = this;
    if (!size.width) return;
    const scale = network.getScale();
    const toScreen = (point) => network.canvasToDOM(point);
    const positions = network.getPositions();
    const spots = new Map();
    for (const { node, radius, x, y } of scene.marks) {
      const spot = toScreen(positions[node.number] ?? { x, y });
      spots.set(node, { ...spot, radius: radius * scale });
    }
    const layout = JSON.stringify([size, [...spots.values()]]);
    if (scene !== this.labelled?.scene || layout !== this.labelled.layout) {
      this.labels = placeLabels(scene, spots, toScreen, scale, size);
      this.labelled = { scene, layout };
    }

    const ratio = this.canvas.width / this.canvas.clientWidth;
    context.save();
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    const halo = scene.regions ? null : colours.ground;
    for (const label of this.labels) {
      paintLabel(context, label, label.muted ? colours.muted : colours.ink, halo);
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
    this.light(null);
    return pictureOf(this.canvas, this.scene.marks, this.colours);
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

function visEdge({ link, faint, thin }, colours) {
  const color = faint ? colours["faint-arrow"] : colours.arrow;
  return {
    id: link.key,
    from: link.source.number,
    to: link.target.number,
    width: faint || thin ? 0.7 : Math.min(3, 1 + Math.log2(link.papers) / 2),
    color: { color, hover: colours.accent, highlight: colours.accent },
    arrows: { to: { enabled: true, scaleFactor: faint || thin ? 0.3 : 0.55 } },
    smooth: faint || thin ? { enabled: true, type: "curvedCW", roundness: 0.12 } : false,
  };
}

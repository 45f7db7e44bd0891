// Divides a rectangle into even cells around given points: a centroidal Voronoi diagram.
import { total } from "./lists.js";

const RELAXING_ROUNDS = 40;
const CELL_ASPECT = 1.3; // cells hold lines of text, so they are made wider than high

/** One convex polygon for each site (x and y from 0 to 1), in a box centred on the origin. */
export function evenCells(sites, { width, height }) {
  const [w, h] = [width / CELL_ASPECT, height];
  const box = [
    [0, 0],
    [w, 0],
    [w, h],
    [0, h],
  ];
  let points = sites.map(([x, y]) => [x * w, y * h]);
  let cells;
  for (let round = 0; round < RELAXING_ROUNDS; round++) {
    cells = points.map((own) =>
      points.reduce((cell, other) => (other === own ? cell : nearerPart(cell, own, other)), box),
    );
    points = cells.map(centroid);
  }
  return cells.map((cell) => cell.map(([x, y]) => [(x - w / 2) * CELL_ASPECT, y - h / 2]));
}

export const sidesOf = (polygon) =>
  polygon.map((corner, place) => [corner, polygon[(place + 1) % polygon.length]]);

const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

function nearerPart(polygon, own, other) {
  const squared = (a, b) => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;
  const lead = (point) => squared(point, other) - squared(point, own);
  return sidesOf(polygon).flatMap(([a, b]) => [
    ...(lead(a) >= 0 ? [a] : []),
    ...(lead(a) * lead(b) < 0 ? [between(a, b, lead(a) / (lead(a) - lead(b)))] : []),
  ]);
}

export function centroid(polygon) {
  const sides = sidesOf(polygon);
  const cross = ([a, b]) => a[0] * b[1] - b[0] * a[1];
  const weight = 3 * total(sides.map(cross));
  const mean = (axis) => total(sides.map((s) => (s[0][axis] + s[1][axis]) * cross(s))) / weight;
  return [mean(0), mean(1)];
}

/** The left and right ends of the polygon at height y; an empty span where it does not reach. */
export function spanAt(polygon, y) {
  const ends = sidesOf(polygon)
    .filter(([a, b]) => a[1] <= y !== b[1] <= y)
    .map(([a, b]) => between(a, b, (y - a[1]) / (b[1] - a[1]))[0]);
  return [Math.min(...ends), Math.max(...ends)];
}

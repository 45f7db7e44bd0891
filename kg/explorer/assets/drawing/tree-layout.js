// Lays a tree out to the left and right of its root. Each leaf has a row, so each label has room.
import { clamp, greatest, total } from "../lists.js";

const LABEL_ROOM = 205;
const NARROW = 620;

export const treeSides = (size) => (size.width < NARROW ? 1 : 2);

const leavesOf = (branch) => total(branch.children.map(leavesOf)) || 1;
const depthOf = (branches) => greatest(branches.map((branch) => 1 + depthOf(branch.children)));

/** Gives each branch ({children}) its x and y and the side for its label, and a leaf its height. */
export function layOutTree(root, size) {
  const [right, left] = treeSides(size) === 2 ? halves(root.children) : [root.children, []];
  const margins = [left.length ? LABEL_ROOM : 60, Math.min(LABEL_ROOM, size.width * 0.42)];
  const columns = depthOf(left) + depthOf(right);
  const step = clamp((size.width - total(margins)) / (columns || 1), 140, 320);
  const x = columns ? (margins[0] - margins[1] + step * (depthOf(left) - depthOf(right))) / 2 : 0;
  Object.assign(root, { x, y: 0, side: "below" });
  for (const [branches, direction] of [
    [right, 1],
    [left, -1],
  ]) {
    const rows = total(branches.map(leavesOf));
    const rowHeight = clamp((size.height - 40) / rows, 24, 190);
    stackRows(branches, (-rows * rowHeight) / 2, rowHeight);
    placeColumns(root, branches, direction * step);
  }
}

/** Splits the list, in its order, where the two sides have most nearly the same height. */
function halves(branches) {
  let rest = total(branches.map(leavesOf));
  let count = 0;
  for (let taken = 0; count < branches.length; count++) {
    const leaves = leavesOf(branches[count]);
    if (count && taken + leaves > rest) break;
    taken += leaves;
    rest -= leaves;
  }
  return [branches.slice(0, count), branches.slice(count)];
}

function stackRows(branches, top, rowHeight) {
  for (const branch of branches) {
    const height = leavesOf(branch) * rowHeight;
    branch.y = top + height / 2;
    if (!branch.children.length) branch.rowHeight = rowHeight;
    stackRows(branch.children, top, rowHeight);
    top += height;
  }
}

function placeColumns(parent, branches, step) {
  const farthest = greatest(
    branches.map((branch) => Math.abs(branch.y - parent.y)),
    280,
  );
  for (const branch of branches) {
    const isLeaf = !branch.children.length;
    const bend = isLeaf ? 0.7 * ((branch.y - parent.y) / farthest) ** 2 : 0;
    branch.x = parent.x + step * Math.sqrt(1 - bend);
    branch.side = !isLeaf ? "below" : step > 0 ? "right" : "left";
    placeColumns(branch, branch.children, step);
  }
}

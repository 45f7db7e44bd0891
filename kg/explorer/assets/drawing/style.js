// How nodes and arrows look, on the screen and in a saved picture.
import { isDoubtful } from "../data/filter.js";

// vis's shapes of one size differ in area; these factors even them out.
export const SHAPE_SIZES = {
  dot: 1,
  diamond: 1.2,
  square: 0.88,
  triangle: 0.95,
  triangleDown: 0.95,
};
export const DASHES = [3, 4];

export function arrowStyle({ link, faint, thin }, colours) {
  const isSlight = faint || thin;
  const isInDoubt = isDoubtful(link);
  return {
    colour: faint ? colours["faint-arrow"] : colours.arrow,
    width: isSlight ? 0.7 : isInDoubt ? 1 : Math.min(3, 1.2 + Math.log2(link.papers) / 2),
    head: isSlight ? 0.3 : 0.55,
    bend: isSlight ? 0.12 : 0,
    dashes: isInDoubt && DASHES,
  };
}

import type { Rect, Size } from '../../shared/geometry.ts';
import { LIMITS } from '../../shared/limits.ts';
import { areaBound, type Box, type Point, type Shape, type Stroke } from '../../shared/shapes.ts';

/** Cuts a shape into pieces that are each within the limits of one edit, and that leave no gap. */
export function piecesOf(shape: Shape, map: Size): Shape[] {
  return shape.kind === 'stroke' ? strokePieces(shape) : boxPieces(shape, map);
}

export function boxBetween([fromX, fromY]: Point, [toX, toY]: Point): Rect {
  const [width, height] = [Math.abs(toX - fromX) + 1, Math.abs(toY - fromY) + 1];
  return { x: Math.min(fromX, toX), y: Math.min(fromY, toY), width, height };
}

/** The part of a rect that is on the map, if any is. */
export function onMap(rect: Rect, map: Size): Rect | undefined {
  const [x, y] = [Math.max(0, rect.x), Math.max(0, rect.y)];
  const width = Math.min(map.width, rect.x + rect.width) - x;
  const height = Math.min(map.height, rect.y + rect.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** Few enough of a path's points for one stroke, with both of its ends. */
export function thinned(points: Point[]): Point[] {
  const last = points.length - 1;
  const gaps = Math.min(last, LIMITS.strokePoints - 1);
  return Array.from({ length: gaps + 1 }, (_, i) => points[Math.round((i * last) / (gaps || 1))]);
}

function strokePieces(stroke: Stroke): Stroke[] {
  const { points } = stroke;
  if (points.length <= LIMITS.strokePoints && areaBound(stroke) <= LIMITS.strokeAreaTiles) return [stroke];
  const [[fromX, fromY], [toX, toY]] = points;
  const midway: Point = [Math.round((fromX + toX) / 2), Math.round((fromY + toY) / 2)];
  const path = points.length === 2 ? [points[0], midway, points[1]] : points;
  const middle = path.length >> 1;
  return [path.slice(0, middle + 1), path.slice(middle)].flatMap((half) =>
    strokePieces({ ...stroke, points: half }),
  );
}

function boxPieces(box: Box, map: Size): Box[] {
  // Sides beyond the map stay just beyond it, where they draw nothing.
  const margin = Number(box.outline ?? false);
  const shifted = { ...box, x: box.x + margin, y: box.y + margin };
  const part = onMap(shifted, { width: map.width + 2 * margin, height: map.height + 2 * margin });
  if (!part) return [];
  if (box.outline) return [{ ...box, ...part, x: part.x - margin, y: part.y - margin }];
  const rows = Math.floor(LIMITS.strokeAreaTiles / part.width);
  return Array.from({ length: Math.ceil(part.height / rows) }, (_, band) => ({
    kind: 'rect',
    ...part,
    y: part.y + band * rows,
    height: Math.min(rows, part.height - band * rows),
  }));
}

import type { Rect, Size } from './geometry.ts';

export type Point = [x: number, y: number];

/** A round brush, `size` tiles across, dragged through whole tiles. One point is a dab, and two are a line. */
export interface Stroke {
  kind: 'stroke';
  points: Point[];
  size: number;
}

/** A filled rectangle, or with `outline` only its outermost tiles. */
export interface Box extends Rect {
  kind: 'rect';
  outline?: boolean;
}

export type Shape = Stroke | Box;

type Visit = (x: number, y: number) => void;

/** The shape's tiles that lie on the map, as `y * width + x`: each once, in the order drawn. */
export function tilesOf(shape: Shape, { width, height }: Size): number[] {
  const tiles = new Set<number>();
  const visit: Visit = (x, y) => {
    if (x >= 0 && y >= 0 && x < width && y < height) tiles.add(y * width + x);
  };
  if (shape.kind === 'rect') traceBox(shape, visit);
  else traceStroke(shape, visit);
  return [...tiles];
}

/** At least the number of tiles that the shape covers, found without tracing it. */
export function areaBound(shape: Shape): number {
  if (shape.kind === 'rect') {
    return shape.outline ? 2 * (shape.width + shape.height) : shape.width * shape.height;
  }
  let length = 0;
  for (let i = 1; i < shape.points.length; i++) {
    const [[fromX, fromY], [toX, toY]] = [shape.points[i - 1], shape.points[i]];
    length += Math.abs(toX - fromX) + Math.abs(toY - fromY);
  }
  return (length + shape.size) * shape.size;
}

/** Steps along one axis at a time, so that a diagonal cut through a wall is open to air and ants. */
export function traceLine([fromX, fromY]: Point, [toX, toY]: Point, visit: Visit): void {
  const [spanX, spanY] = [Math.abs(toX - fromX), Math.abs(toY - fromY)];
  const [stepX, stepY] = [Math.sign(toX - fromX), Math.sign(toY - fromY)];
  visit(fromX, fromY);
  for (let doneX = 0, doneY = 0; doneX < spanX || doneY < spanY;) {
    if ((2 * doneX + 1) * spanY < (2 * doneY + 1) * spanX) doneX++;
    else doneY++;
    visit(fromX + doneX * stepX, fromY + doneY * stepY);
  }
}

/** The offsets from the pointer's tile that a brush covers. */
export function brushOffsets(size: number): Point[] {
  const offsets: Point[] = [];
  const first = -Math.floor((size - 1) / 2);
  const centre = (size - 1) / 2;
  const radius = size / 2 - 0.1;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) {
      const [dx, dy] = [column - centre, row - centre];
      if (dx * dx + dy * dy <= radius * radius) offsets.push([first + column, first + row]);
    }
  }
  return offsets;
}

function traceStroke({ points, size }: Stroke, visit: Visit): void {
  const offsets = brushOffsets(size);
  const dab: Visit = (x, y) => {
    for (const [dx, dy] of offsets) visit(x + dx, y + dy);
  };
  points.forEach((point, i) => traceLine(points[Math.max(0, i - 1)], point, dab));
}

function traceBox({ x, y, width, height, outline }: Box, visit: Visit): void {
  for (let row = 0; row < height; row++) {
    const onlyEnds = outline && row > 0 && row < height - 1;
    const step = onlyEnds ? Math.max(1, width - 1) : 1;
    for (let column = 0; column < width; column += step) visit(x + column, y + row);
  }
}

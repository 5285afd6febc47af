import { GasGrid, GasKind, UNITS_PER_ATM } from '../../../../server/sim/gas/gas-grid.ts';
import type { Rect } from '../../../../shared/geometry.ts';
import { tilesOf } from '../../../../shared/shapes.ts';
import { secondsToTicks } from '../../../../shared/time.ts';

const KINDS: Record<string, GasKind> = {
  '#': GasKind.solid,
  D: GasKind.sealed,
  '~': GasKind.space,
  '>': GasKind.fanRight,
  v: GasKind.fanDown,
  '<': GasKind.fanLeft,
  '^': GasKind.fanUp,
};

/** A grid from a picture in map symbols. A comma starts in vacuum, and all else at 1 atm. */
export function gridFrom(picture: string) {
  const rows = picture.trim().split(/\s+/);
  const symbols = rows.join('').split('');
  const kinds = symbols.map((symbol) => KINDS[symbol] ?? GasKind.open);
  const grid = new GasGrid(rows[0].length, rows.length, kinds);
  symbols.forEach((symbol, index) => grid.fill(index, symbol === ',' ? 0 : UNITS_PER_ATM));
  return grid;
}

/** Sealed rooms at 1 atm, each `width` by `height` inside, that share their walls. */
export function rooms(width: number, height: number, { columns = 1, rows = 1 } = {}) {
  const wall = '#'.repeat(columns * (width + 1) + 1);
  const inside = `#${`${'.'.repeat(width)}#`.repeat(columns)}`;
  return gridFrom(`${wall} ${`${`${inside} `.repeat(height)}${wall} `.repeat(rows)}`);
}

export function rect(x: number, y: number, width = 1, height = 1): Rect {
  return { x, y, width, height };
}

export function tilesIn(grid: GasGrid, area: Rect) {
  return tilesOf({ kind: 'rect', ...area }, grid);
}

export function paint(grid: GasGrid, kind: GasKind, area: Rect) {
  grid.reshape(tilesIn(grid, area).map((index) => ({ index, kind })));
}

export function run(grid: GasGrid, seconds: number) {
  for (let tick = 0; tick < secondsToTicks(seconds); tick++) grid.step();
}

export function pressures(grid: GasGrid, area = rect(0, 0, grid.width, grid.height)) {
  const open = tilesIn(grid, area).filter((index) => grid.kindOf(index) >= GasKind.open);
  return open.map((index) => grid.air[index] / UNITS_PER_ATM);
}

export function ledger(grid: GasGrid) {
  return grid.totalAir() + grid.airLost - grid.airAdded;
}

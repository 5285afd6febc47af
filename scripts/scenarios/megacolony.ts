import { type Area, Blueprint, shell, type Spot } from './blueprint.ts';

const SIDE = 512;
/** From the middle of one cell to that of the next. */
const PITCH = 50;
const ROW_PITCH = (PITCH * Math.sqrt(3)) / 2;

const HEADER = `name: Megacolony
description: Zoom out to take in 120,000 ants, then cut through a few cells and see how far the air rushes.
ants: 120000
settings:
  lifecycle: false
  endlessFood: true
  warmUpSeconds: 12
`;

interface Place {
  /** Which cell of the honeycomb, in axial coordinates. */
  cell: Spot;
  radius: number;
  /** In sixths of a turn. A cell's sides face the whole numbers, and its corners lie halfway between. */
  bearing: number;
}

/** A honeycomb. Each cell has a nest, food, vents and firelocks, and some are left out to let space in. */
export function megacolony() {
  const places = Array.from({ length: SIDE * SIDE }, (_, i) => placeOf((i % SIDE) + 0.5, Math.floor(i / SIDE) + 0.5));
  const at = (x: number, y: number) => places[Math.floor(y) * SIDE + Math.floor(x)];
  const where = (test: (place: Place) => boolean): Area => (x, y) => test(at(x, y));
  const plan = new Blueprint(SIDE, SIDE);

  plan.draw('.', where(({ cell }) => isBuilt(cell)));
  plan.draw('#', shell(plan.holding('.')));
  const floor = plan.holding('.l');
  const differs = (x: number, y: number, dx: number, dy: number) =>
    floor(x + dx, y + dy) && String(at(x, y).cell) !== String(at(x + dx, y + dy).cell);
  const bulkhead: Area = (x, y) => differs(x, y, 1, 0) || [-1, 0, 1].some((dx) => differs(x, y, dx, 1));
  plan.draw('l', bulkhead, '.');
  plan.draw('#', where((place) => !isNear(place, place.radius, 0, 2.2)), 'l');

  plan.draw('N', where(({ radius }) => radius <= 4.2), '.');
  plan.draw('F', where((place) => isNear(place, 19.5, 0.5, 2.6)), '.');
  plan.draw('V', where((place) => isNear(place, 19, 0, 1.1)), '.');
  plan.draw('W', where((place) => variety(place) === 0 && isNear(place, 13, 0, 2.4)), '.');
  plan.draw('P', where((place) => variety(place) === 1 && isNear(place, 24.5, 0.5, 0.9)), '.');
  return HEADER + plan.toYaml();
}

function centreOf([column, row]: Spot): Spot {
  return [(column + row / 2) * PITCH, row * ROW_PITCH];
}

function placeOf(mapX: number, mapY: number): Place {
  const [x, y] = [mapX - SIDE / 2, mapY - SIDE / 2];
  const above = Math.floor(y / ROW_PITCH);
  const [upper, lower] = [above, above + 1].map((row): Place => {
    const cell: Spot = [Math.round(x / PITCH - row / 2), row];
    const [centreX, centreY] = centreOf(cell);
    const [dx, dy] = [x - centreX, y - centreY];
    return { cell, radius: Math.hypot(dx, dy), bearing: (Math.atan2(dy, dx) * 3) / Math.PI };
  });
  return upper.radius <= lower.radius ? upper : lower;
}

function isBuilt(cell: Spot) {
  const [x, y] = centreOf(cell).map(Math.abs);
  const distance = Math.hypot(x, y) / PITCH;
  const isLightWell = Math.abs(distance - Math.sqrt(3)) < 0.01;
  return x < SIDE / 2 - PITCH / 2 && y < SIDE / 2 - PITCH * 0.6 && distance < 5.3 && !isLightWell;
}

/** Whether a place is within `reach` of any of six spots set evenly round its cell. */
function isNear({ radius, bearing }: Place, spotRadius: number, spotBearing: number, reach: number) {
  const off = bearing - spotBearing;
  const angle = ((off - Math.round(off)) * Math.PI) / 3;
  return Math.hypot(radius * Math.cos(angle) - spotRadius, radius * Math.sin(angle)) <= reach;
}

/** One of three, and never the same for two cells that touch. */
function variety({ cell: [column, row] }: Place) {
  return (((column - row) % 3) + 3) % 3;
}

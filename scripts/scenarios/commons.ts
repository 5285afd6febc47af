import { type Area, Blueprint, box, disc, octagon, overlap, ring, shell, type Spot, tube, union, without } from './blueprint.ts';

const [WIDTH, HEIGHT] = [160, 96];

const HEADER = `name: The Commons
description: Breach the hull beside a busy trail, watch the firelocks slam, then patch the hole.
ants: 2000
settings:
  warmUpSeconds: 90
events:
  - { at: 0, air: 4, rect: [74, 19, 12, 10] }
`;

// Places are measured from the middle, and most are drawn in all four quarters at once.
const MIDDLE: Spot = [0, 0];
const HABITAT: Spot = [44, 0];
const GREENHOUSE: Spot = [27, 31];
const POD: Spot = [0, 24];

const once = (area: Area): Area => (x, y) => area(x - WIDTH / 2, y - HEIGHT / 2);
const mirrored = (area: Area) => once((x, y) => area(Math.abs(x), Math.abs(y)));

/** A wheel: a hub and two habitats with a nest each, joined by spokes and a rim to four greenhouses. */
export function commons() {
  const plan = new Blueprint(WIDTH, HEIGHT);
  buildHull(plan);
  buildPods(plan);
  buildWings(plan);
  furnish(plan);
  return HEADER + plan.toYaml();
}

function buildHull(plan: Blueprint) {
  const greenhouse = disc(GREENHOUSE, 13.2);
  const modules = mirrored(union(disc(MIDDLE, 14.3), octagon(HABITAT, 13), greenhouse));
  const corridors = union(ring(MIDDLE, 38.4, 44), tube(MIDDLE, GREENHOUSE, 3.3), box(MIDDLE, 44, 2));
  plan.draw('.', union(modules, mirrored(corridors)));
  plan.draw('l', shell(modules), '.');
  plan.draw('#', shell(plan.holding('.l')));
  plan.draw('d', mirrored(box([23.5, 0], 0, 2)));

  const domeGlass = overlap(shell(greenhouse), without(disc([40, 46], 21), tube(GREENHOUSE, [47, 54], 0.9)));
  const windows = union(domeGlass, box([8, 43], 4, 2), box([19, 2.5], 2, 0), box([27, 2.5], 2, 0), box([54, 9], 2.5, 2.5));
  plan.draw('G', mirrored(windows), '#');
}

/** A tank of compressed air north of the hub, and an airless dock south of it, each behind a door. */
function buildPods(plan: Blueprint) {
  const [tank, dock] = [octagon([0, -POD[1]], 6, 5), octagon(POD, 6, 5)];
  const necks = mirrored(box([0, 17], 2, 3));
  plan.draw('.', union(once(tank), necks));
  plan.draw(',', once(dock));
  plan.draw('#', shell(union(once(union(tank, dock)), necks)), '~');
  plan.draw('D', mirrored(box([0, 18.5], 2, 0)));
  plan.draw('G', once(box([0, 29.5], 2, 0)));
  plan.draw('#', mirrored(box([0, 34], 1, 4)), '~');
}

function buildWings(plan: Blueprint) {
  plan.draw('#', mirrored(box([66, 0], 11, 1)), '~');
  for (const [x, length] of [[64.5, 38], [73.5, 30]]) {
    const middle = 4 + length / 2;
    plan.draw('+', mirrored(without(box([x, middle], 3, length / 2), (_, y) => Math.floor(y) % 8 === 3)));
    plan.draw('#', mirrored(box([x, middle - 2], 0, length / 2 + 1)));
  }
}

function furnish(plan: Blueprint) {
  const place = (symbol: string, area: Area) => plan.draw(symbol, area, '.');
  place('N', mirrored(union(disc(MIDDLE, 3.6), disc([46, 0], 2.6))));
  // prettier-ignore
  const vents: Spot[] = [[10.5, 5.5], [3.5, 11.5], [36.5, 6.5], [53.5, 4.5], [17.5, 29.5], [29.5, 21.5], [17.5, 20.5], [11.5, 39.5], [19.5, 1.5], [27.5, 1.5], [38.5, 17.5]];
  place('V', mirrored(dots(vents)));

  // A nest takes the nearest food that it can get, so most grows far off, which draws trails along the corridors.
  // prettier-ignore
  const orchard: Spot[] = [[27.5, 31.5], [31.5, 31.5], [27.5, 35.5], [31.5, 36.5], [35.5, 34.5], [35.5, 29.5], [23.5, 38.5], [28.5, 40.5], [33.5, 39.5]];
  place('P', mirrored(dots(orchard)));
  place('F', mirrored(disc([28, 32], 3.2)));
  place('P', once(dots([[-53.5, 7.5], [53.5, -7.5]])));
  place('f', once(union(disc([-55, 0], 1), disc([55, 0], 1))));
  place('W', once(union(...[-1, 1].flatMap((side) => [disc([19 * side, 34 * side], 2.8), disc([20 * side, 37 * side], 2)]))));
  place('W', mirrored(disc([35, 0], 1.8)));

  // The fan keeps a breeze in the rim. Without its cage, it would hold ants against its inlet.
  place('>', once(box([0.5, -41], 0, 1)));
  place('+', once(box([0.5, -41], 2, 2)));
  place('+', once(box([0.5, 42.5], 0, 1)));
  place('%', once(box([0.5, 39.5], 0, 1)));
}

function dots(spots: Spot[]) {
  return union(...spots.map((spot) => disc(spot, 0)));
}

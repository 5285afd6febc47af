import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { GENERATED } from '../../../scripts/scenarios/generated.ts';
import { builtInNames, builtInText, loadBuiltIn } from '../../../server/scenario/built-in.ts';
import { parseScenario } from '../../../server/scenario/parse.ts';
import { sampleWorld } from '../../../server/sim/sample.ts';
import { World } from '../../../server/sim/world.ts';
import { Tile, TILE_NAMES, TILES } from '../../../shared/tiles.ts';
import { box, paint, run } from '../../support/worlds.ts';

const inProject = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');
const open = (name: string) => new World(loadBuiltIn(name).setup, 1);
const probe = (world: World, name: string) => sampleWorld(world).probes[name];
const countOf = (world: World, tile: number) => world.tiles.filter((each) => each === tile).length;
const toggle = (world: World, x: number, y: number) => world.apply({ type: 'toggle', x, y });

function deliveredIn(world: World, seconds: number) {
  const before = world.delivered;
  return run(world, { seconds }).delivered - before;
}

test.each(Object.entries(GENERATED))('scenarios/%s is what its script writes', (file, contents) => {
  expect(inProject(`scenarios/${file}`) === contents(), 'run scripts/scenarios/generate.ts').toBe(true);
});

test('the manual lists every tile and built-in scenario, and its example parses', () => {
  const manual = inProject('docs/scenarios.md');
  TILES.forEach(({ symbol, help }, id) =>
    expect(manual).toContain(`| \`${symbol}\` | \`${TILE_NAMES[id]}\` | ${help} |`),
  );
  for (const name of builtInNames()) {
    const { description } = loadBuiltIn(name);
    expect(description).toMatch(/\.$/);
    expect(manual).toContain(`| \`${name}\` | ${description} |`);
  }
  expect(parseScenario(manual.split(/```(?:yaml)?/)[1]).setup.ants).toBe(200);
});

test('only the names of built-in scenarios are read', () => {
  expect(() => builtInText('../package')).toThrow('There is no built-in scenario');
  expect(() => builtInText('comons')).toThrow('did you mean "commons"?');
});

test('two-rooms: the rooms agree 10 s after the wall opens', () => {
  const world = run(open('two-rooms'), { seconds: 10 });
  expect([probe(world, 'left').pressure, probe(world, 'right').pressure]).toEqual([1, 0]);
  const { minPressure, maxPressure } = probe(run(world, { seconds: 10 }), 'all');
  expect(maxPressure - minPressure).toBeLessThan(0.01);
});

test('hull-breach: the far wall feels it in 1.5 s, and half the air is gone in 6', () => {
  const world = run(open('hull-breach'), { seconds: 1 + 1.5 });
  expect(probe(world, 'farWall').pressure).toBeLessThan(0.99);
  expect(probe(run(world, { seconds: 4.5 }), 'room').pressure).toBeLessThan(0.5);
});

test('airlock: one door at a time spares the cabin, and both at once empty it', () => {
  const world = open('airlock');
  toggle(world, 45, 13);
  run(world, { seconds: 5 });
  expect(probe(world, 'chamber').pressure).toBeLessThan(0.2);
  expect(probe(world, 'cabin').pressure).toBe(1);
  toggle(world, 45, 13);
  toggle(world, 37, 13);
  expect(probe(run(world, { seconds: 5 }), 'cabin').pressure).toBeGreaterThan(0.9);
  toggle(world, 45, 13);
  expect(probe(run(world, { seconds: 45 }), 'cabin').pressure).toBeLessThan(0.25);
});

test('glass-chain: the panes hold until the door opens, then burst one after another', () => {
  const world = run(open('glass-chain'), { seconds: 2 });
  const standing = () =>
    [0, 1, 2, 3, 4, 5, 6].filter((pane) => world.tiles[14 * world.width + 31 + 5 * pane] === Tile.glass)
      .length;
  const seen = new Set([standing()]);
  toggle(world, 26, 14);
  run(world, { seconds: 5, eachTick: () => seen.add(standing()) });
  expect([...seen]).toEqual([7, 6, 5, 4, 3, 2, 1, 0]);
});

test('wind-tunnel: ants make headway into the wind, the door calms it, and more fans stop them', () => {
  const world = run(open('wind-tunnel'), { seconds: 60 });
  const wind = () => world.gas.windX(20 * world.width + 30);
  expect(wind()).toBeLessThan(-0.05);
  const inBreeze = deliveredIn(world, 30);
  expect(inBreeze).toBeGreaterThan(100);

  toggle(world, 44, 5);
  run(world, { seconds: 20 });
  expect(Math.abs(wind())).toBeLessThan(0.001);

  toggle(world, 44, 5);
  for (const x of [22, 25, 40]) paint(world, 'fanRight', box(x, 3, 1, 7));
  run(world, { seconds: 15 });
  expect(deliveredIn(world, 30)).toBeLessThan(inBreeze / 4);
});

test('empty-hull: it is airtight, and a colony painted into it forages', () => {
  const world = open('empty-hull');
  paint(world, 'nest', box(40, 28, 3, 3));
  paint(world, 'food', box(55, 28, 4, 4));
  world.apply({ type: 'ants', count: 100, shape: box(40, 28, 3, 3) });
  expect(deliveredIn(world, 60)).toBeGreaterThan(50);
  expect(world.gas.airLost).toBe(0);
});

describe('commons', () => {
  const { setup, warmUpSeconds } = loadBuiltIn('commons');
  const warm = run(new World(setup, 1), { seconds: warmUpSeconds }).snapshot();

  test('opens airtight and busy, with a tank at high pressure and a dock in vacuum', () => {
    const world = World.restore(warm);
    const lost = world.gas.airLost;
    expect(deliveredIn(world, 2)).toBeGreaterThan(50);
    expect(world.ants.count).toBeGreaterThanOrEqual(2000);
    expect(world.gas.airLost).toBe(lost);
    expect([world.gas.pressureAt(80, 24), world.gas.pressureAt(80, 72)]).toEqual([4, 0]);
    expect(countOf(world, Tile.shutFirelock)).toBe(0);
  });

  test.each([
    ['a corridor', box(36, 30, 16, 2)],
    ['the hub', box(86, 41, 14, 2)],
  ])('a cut across %s slams firelocks, and most of the colony lives on', (_, cut) => {
    const world = World.restore(warm);
    world.apply({ type: 'erase', shape: cut });
    run(world, { seconds: 30 });
    expect(countOf(world, Tile.shutFirelock)).toBeGreaterThan(0);
    expect(sampleWorld(world).deaths.space).toBeGreaterThan(10);
    expect(world.ants.count).toBeGreaterThan(1200);
    expect(deliveredIn(world, 5)).toBeGreaterThan(50);
  });
});

test('megacolony: it is airtight, and its 120,000 ants set out', () => {
  const world = run(open('megacolony'), { seconds: 1 });
  expect([world.width, world.height, world.ants.count, world.gas.airLost]).toEqual([512, 512, 120_000, 0]);
});

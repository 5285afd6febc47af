import { expect, test } from 'vitest';
import { loadBuiltIn } from '../../../server/scenario/built-in.ts';
import { parseScenario } from '../../../server/scenario/parse.ts';
import { writeScenario } from '../../../server/scenario/write.ts';
import { UNITS_PER_ATM } from '../../../server/sim/gas/gas-grid.ts';
import { World } from '../../../server/sim/world.ts';
import { STOPS_AIR } from '../../../shared/tiles.ts';

function reopened(world: World, name = 'Copy') {
  const scenario = parseScenario(writeScenario(name, world));
  const copy = new World(scenario.setup, 1);
  for (const { command } of scenario.setup.script) copy.apply(command);
  return { scenario, copy };
}

test('a world in the middle of a breach parses back to its tiles, ants, settings, probes and air', () => {
  const world = new World(loadBuiltIn('commons').setup, 1);
  world.apply({ type: 'paint', tile: 'floor', shape: { kind: 'rect', x: 50, y: 1, width: 3, height: 6 } });
  world.apply({ type: 'probe', name: 'The hub: 1', rect: { x: 71, y: 39, width: 18, height: 18 } });
  for (let tick = 0; tick < 30; tick++) world.step();

  const { scenario, copy } = reopened(world, 'Mine: "#1"');
  expect(scenario.name).toBe('Mine: "#1"');
  expect(scenario.setup.tiles).toEqual(world.tiles);
  expect(copy.ants.count).toBe(world.ants.count);
  expect(copy.settings).toEqual(world.settings);
  expect(copy.probeRects()).toEqual(world.probeRects());
  const errorsAtm = Array.from(world.gas.air, (units, index) =>
    STOPS_AIR[world.tiles[index]] ? 0 : Math.abs(units - copy.gas.air[index]) / UNITS_PER_ATM,
  );
  expect(Math.max(...errorsAtm)).toBeLessThan(0.13);
});

test('a colony that has lost its nest, or air past what a file may set, still gives a valid file', () => {
  const world = new World(
    parseScenario('ants: 5\nmap: |\n  ##############\n  #N...........#\n  ##############').setup,
    1,
  );
  world.apply({ type: 'paint', tile: 'wall', shape: { kind: 'rect', x: 1, y: 1, width: 11, height: 1 } });
  const { copy } = reopened(world);
  expect(copy.ants.count).toBe(0);
  expect(copy.gas.pressureAt(12, 1)).toBe(8);
});

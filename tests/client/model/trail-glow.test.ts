import { expect, test } from 'vitest';
import { TrailGlow } from '../../../client/model/trail-glow.ts';
import { trailToLevel } from '../../../shared/wire/levels.ts';
import { clientOf } from './drawn-maps.ts';

const SIDE = 32;

function glowOf(trail: 'food' | 'home', strengthAt: (x: number, y: number) => number) {
  const { mirror } = clientOf(`${'.'.repeat(SIDE)}\n`.repeat(SIDE));
  const levels = mirror.ground.planes[`${trail}Trail`];
  levels.set(levels.map((_, cell) => trailToLevel(strengthAt(cell % SIDE, Math.floor(cell / SIDE)))));
  const bytes = new Uint8Array(4 * SIDE * SIDE);
  new TrailGlow(mirror, mirror.ground).paint(trail, { x: 0, y: 0, width: SIDE, height: SIDE }, bytes, 0);
  return (x: number, y: number) => bytes[4 * (y * SIDE + x)];
}

const onRoute = (y: number) => Math.abs(y - 16) <= 1;

test("a route shows all along, though at its far end it is weaker than wanderers' marks by the nest", () => {
  const glowAt = glowOf('home', (x, y) => (onRoute(y) ? 400 : 20) * Math.exp(-x / 8));
  for (let x = 2; x < SIDE - 2; x++) {
    expect(glowAt(x, 16)).toBeGreaterThan(150);
    expect(glowAt(x, 5)).toBeLessThan(10);
  }
});

test('of two routes the stronger is brighter, and even the faintest shows', () => {
  const glows = [100, 0.1, 1e-30].map((strength) =>
    glowOf('food', (_x, y) => (onRoute(y) ? strength : 0))(16, 16),
  );
  expect(glows[0]).toBeGreaterThan(glows[1]);
  expect(glows[1]).toBeGreaterThan(glows[2]);
  expect(glows[2]).toBeGreaterThan(40);
});

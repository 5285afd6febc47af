// The real simulation, through the real sync, into the client's model.
import { describe, expect, test } from 'vitest';
import { AntMotion } from '../../../client/model/ant-motion.ts';
import { Preferences } from '../../../client/model/preferences.ts';
import { Director } from '../../../client/particles/director.ts';
import { buildRepertoire } from '../../../client/particles/effect.ts';
import { EFFECTS, type EffectName } from '../../../client/particles/effects.ts';
import { burst } from '../../../client/particles/emission.ts';
import { Figure } from '../../../client/particles/figure.ts';
import { Source } from '../../../client/particles/source.ts';
import type { World } from '../../../server/sim/world.ts';
import type { EventKind, WorldEvent } from '../../../shared/events.ts';
import { contains, type Rect } from '../../../shared/geometry.ts';
import { TICKS_PER_SECOND } from '../../../shared/time.ts';
import { WiredWorld } from '../../support/wired-world.ts';
import { box, paint, roomMap, run, worldFrom } from '../../support/worlds.ts';
import { alive, type Seen } from './rig.ts';

const TICK_SECONDS = 1 / TICKS_PER_SECOND;

/** A client that draws a frame after each tick. */
function watch(world: World, pixelsPerTile = 48) {
  world.events.drain();
  const wired = new WiredWorld(world);
  const { live } = wired;
  live.camera.viewport = { width: world.width * pixelsPerTile, height: world.height * pixelsPerTile };
  live.camera.showWholeMap();
  const ants = new AntMotion();
  const director = new Director(buildRepertoire(EFFECTS), live, ants, new Preferences());
  const told: WorldEvent[] = [];
  live.onEvent((event) => told.push(event));
  let antFrame = -1;
  live.onPatch(() => {
    if (live.state.antFrame !== antFrame) ants.receiveFrame(live.mirror.ants, world.tick * TICK_SECONDS, 1);
    ({ antFrame } = live.state);
  });
  director.advance(TICK_SECONDS);

  const play = (seconds: number, isDone = () => false) => {
    for (let tick = 0; tick < seconds * TICKS_PER_SECOND && !isDone(); tick++) {
      wired.step();
      ants.advanceTo(world.tick * TICK_SECONDS);
      director.advance(TICK_SECONDS);
    }
  };
  const figure = new Figure(director.engine.pool.particles, director.engine.probe, live.camera);
  return {
    live,
    director,
    told,
    play,
    alive: (name: string) => alive(director, name),
    /** Plays until the effect or part appears, and returns it. */
    first(name: string, withinSeconds = 60) {
      play(withinSeconds, () => alive(director, name).length > 0);
      expect(alive(director, name), `no ${name} appeared`).not.toEqual([]);
      return alive(director, name);
    },
    drawn: (name: string) =>
      alive(director, name).flatMap(({ slot, part }) => {
        const { x, y, width } = figure.depict(slot, part) ? figure : { x: NaN, y: NaN, width: NaN };
        return Number.isNaN(x) ? [] : [{ x, y, pixels: width * pixelsPerTile }];
      }),
  };
}

function expectWithin(particles: Pick<Seen, 'x' | 'y'>[], { x, y, width, height }: Rect, margin = 0) {
  const area = { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
  expect(particles).not.toEqual([]);
  expect(particles.filter((each) => !contains(area, each.x, each.y)).map((each) => [each.x, each.y])).toEqual(
    [],
  );
}

/** Ants are drawn a little behind the times, and a feeling goes to the ant as it is drawn. */
function expectAtItsEvent(world: World, effect: EffectName, kind: EventKind, client = watch(world)) {
  const particles = client.first(effect);
  const events = client.told.filter((event) => event.kind === kind);
  for (const { x, y } of particles) {
    expect(Math.min(...events.map((event) => Math.hypot(event.x - x, event.y - y)))).toBeLessThan(3.5);
  }
  return particles;
}

const NEST = box(4, 9, 2, 2);
const FOOD = box(20, 8, 3, 4);
const PLANTS = box(19, 9, 2, 2);
const COLONY = roomMap(28, 20, ['N', NEST], ['F', FOOD]);
const GARDEN = roomMap(28, 20, ['P', PLANTS]);
const HULL = box(27, 9, 1, 3);

describe('what ants feel', () => {
  test('hearts rise from the nest when food comes home', () => {
    expectWithin(expectAtItsEvent(worldFrom(COLONY, { ants: 40 }), 'heart', 'delivered'), NEST, 3);
  });

  test('zzz rises from the nest when an ant rests', () => {
    const world = worldFrom(COLONY, { ants: 80, lifecycle: true });
    expectWithin(expectAtItsEvent(world, 'zzz', 'resting'), NEST, 1.5);
  });

  test('food sparkles when it is first found', () => {
    expectWithin(expectAtItsEvent(worldFrom(COLONY, { ants: 40 }), 'sparkle', 'discovered'), FOOD, 3);
  });

  test('an ant sweats once the air is thin', () => {
    const world = worldFrom(COLONY, { ants: 10 });
    const client = watch(world);
    client.play(3);
    expect(client.alive('sweat')).toEqual([]);
    world.apply({ type: 'air', atm: 0.1, shape: box(0, 0, 28, 20) });
    expectAtItsEvent(world, 'sweat', 'gasping', client);
  });

  test('an ant exclaims when a breach takes it', () => {
    const world = run(worldFrom(COLONY, { ants: 60 }), { seconds: 15 });
    const client = watch(world);
    paint(world, 'floor', HULL);
    expectWithin(expectAtItsEvent(world, 'exclamation', 'gusted', client), HULL, 10);
  });

  test('an ant wonders when its trail is wiped away', () => {
    const world = run(worldFrom(COLONY, { ants: 30 }), { seconds: 40 });
    const client = watch(world);
    for (const trail of ['food', 'home'] as const)
      world.apply({ type: 'wipe', trail, shape: box(8, 0, 10, 20) });
    client.first('question', 2);
    expectAtItsEvent(world, 'question', 'lostTrail', client);
  });
});

describe('weather', () => {
  const HALF_EMPTY = roomMap(40, 24, ['#', box(20, 0, 1, 24)], [',', box(21, 1, 18, 22)]);

  test.each(['rain', 'snow', 'fog'] as const)('%s fills the room that has air, and no other', (weather) => {
    const client = watch(worldFrom(HALF_EMPTY, { weather }));
    client.play(3);
    expect(client.alive(weather).length).toBeGreaterThan(50);
    expectWithin(client.drawn(weather), box(0, 0, 21, 24));
  });

  test('rain splashes where it lands', () => {
    expectWithin(watch(worldFrom(HALF_EMPTY, { weather: 'rain' })).first('splash'), box(0, 0, 21, 24));
  });

  test('rain stops once a room has lost its air', () => {
    const world = worldFrom(GARDEN, { weather: 'rain' });
    const client = watch(world);
    client.first('rain');
    paint(world, 'floor', box(27, 1, 1, 18));
    client.play(8);
    expect(client.alive('rain')).toEqual([]);
  });

  test('fog forms where the pressure falls', () => {
    const world = worldFrom(roomMap(40, 20, ['#', box(20, 0, 1, 20)]));
    const client = watch(world);
    paint(world, 'floor', box(39, 9, 1, 3));
    expectWithin(client.first('mist', 2), box(21, 1, 19, 18));
  });

  test('dust blows from a fan, and lies still in the next room', () => {
    const client = watch(worldFrom(roomMap(40, 20, ['#', box(20, 0, 1, 20)], ['>', box(8, 8, 1, 3)])));
    client.play(3);
    expectWithin(client.alive('wind'), box(0, 0, 20, 20));
    const downwind = client.alive('wind').filter(({ x, y }) => contains(box(8, 8, 2, 3), x, y));
    expect(downwind.filter(({ vx }) => vx > 1).length).toBeGreaterThan(downwind.length / 2);
  });
});

describe('actions', () => {
  test('a wall throws up debris where it is built, and where it is broken', () => {
    const world = worldFrom(GARDEN);
    const client = watch(world);
    for (const tile of ['wall', 'floor'] as const) {
      paint(world, tile, box(6, 6));
      expectWithin(client.first('debris', 0.2), box(6, 6), 1.5);
      client.play(2.5);
      expect(client.alive('impact')).toEqual([]);
    }
  });

  test('glass bursts into shards', () => {
    const world = worldFrom(roomMap(28, 20, ['#', box(14, 0, 1, 20)], ['G', box(14, 9)]));
    const client = watch(world);
    world.apply({ type: 'air', atm: 4, shape: box(1, 1, 13, 18) });
    expectWithin(client.first('shard', 2), box(14, 9), 1.5);
  });

  test('an ant leaves footsteps, seen only from close up', () => {
    const world = worldFrom(COLONY, { ants: 1 });
    const client = watch(world, 90);
    client.play(3);
    const [x, y] = [world.ants.x[0], world.ants.y[0]];
    expectWithin(client.first('footstep', 1), { x, y, width: 0, height: 0 }, 5);
    const distant = watch(world, 10);
    distant.play(2);
    expect(distant.alive('footstep')).toEqual([]);
  });

  test('an ant splashes into water', () => {
    const pond = box(12, 1, 3, 18);
    const world = worldFrom(roomMap(28, 20, ['N', NEST], ['W', pond]), { ants: 20 });
    expectWithin(expectAtItsEvent(world, 'splash', 'enteredWater'), pond, 0.5);
  });
});

describe('plants', () => {
  test('they shed leaves in a wind, and not before', () => {
    const world = worldFrom(GARDEN);
    const client = watch(world);
    client.play(2);
    expect(client.alive('leaves')).toEqual([]);
    paint(world, 'floor', HULL);
    expectWithin(client.first('leaves', 2), PLANTS);
  });

  test('they have pollen by day, and fireflies by night', () => {
    const world = worldFrom(GARDEN);
    const day = watch(world);
    expectWithin(day.first('pollen', 1), PLANTS, 3);
    expect(day.alive('fireflies')).toEqual([]);
    while (world.sky.daylight > 0) world.step();
    const night = watch(world);
    expectWithin(
      night.first('fireflies', 1).filter(({ age }) => age < 4),
      PLANTS,
      6,
    );
    expect(night.alive('pollen')).toEqual([]);
  });
});

describe('a breach', () => {
  /** A garden with a colony in it, in the corner of a map that is otherwise space. */
  function station(side: number, options = {}) {
    const room = roomMap(48, 48, ['N', box(38, 22, 2, 2)], ['P', box(40, 16, 4, 4)]).split('\n');
    const rows = Array.from({ length: side }, (_, y) => (room[y] ?? '').padEnd(side, '~'));
    return run(worldFrom(rows.join('\n'), { ants: 150, ...options }), { seconds: 2 });
  }

  function expectToStreamOut(client: ReturnType<typeof watch>, world: World) {
    paint(world, 'floor', box(47, 22, 1, 3));
    client.play(3);
    for (const name of ['grit', 'plume', 'castaway', 'leaves']) {
      const amongStars = client.drawn(name).filter(({ x }) => x > 50);
      expect(Math.max(...amongStars.map(({ pixels }) => pixels)), name).toBeGreaterThan(3);
    }
    expect(client.drawn('grit').length).toBeGreaterThan(40);
  }

  test.each([64, 8])('streams into space at %d pixels a tile', (pixelsPerTile) => {
    const world = station(96);
    expectToStreamOut(watch(world, pixelsPerTile), world);
  });

  test('streams into space in the overview of a great map', () => {
    const world = station(512);
    const client = watch(world, 0.7);
    client.play(0.5);
    expect(client.live.mirror.coarse).toBe(true);
    expectToStreamOut(client, world);
  });

  test('shows when weather and all else have filled the pool', () => {
    const world = station(96, { weather: 'snow' });
    const client = watch(world, 32);
    const { engine } = client.director;
    const source = Object.assign(new Source(), { x: 24, y: 24 });
    for (const part of ['flake', 'leaf', 'zed', 'shard']) {
      for (let i = 0; i < 40; i++) engine.play(burst(part, 100), source);
    }
    expect(engine.pool.total.used).toBe(5000);
    expectToStreamOut(client, world);
  });

  test('its measured flow grows with the hole, and ends when it is patched', () => {
    const [pinhole, gash] = [1, 6].map((height) => {
      const world = station(64);
      const client = watch(world);
      paint(world, 'floor', box(47, 20, 1, height));
      client.play(1);
      const { totalWeight } = client.director.survey.places.leaks;
      paint(world, 'wall', box(47, 20, 1, height));
      client.play(0.5);
      expect(client.director.survey.places.leaks.totalWeight).toBe(0);
      return totalWeight;
    });
    expect(pinhole).toBeGreaterThan(0);
    expect(gash).toBeGreaterThan(2 * pinhole);
  });
});

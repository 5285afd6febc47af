import type { BrowserContextOptions } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import type { Edit } from '../../shared/commands.ts';
import { Tile, TILES } from '../../shared/tiles.ts';
import { openGame } from '../support/browser.ts';
import { playground } from '../support/playground.ts';

const { server, eagerVisitor } = playground();

const ROOM = `
~~~~~~~~~~~~~~~~
~##############~
~#............#~
~#............#~
~#............#~
~#............#~
~#............#~
~##############~
~~~~~~~~~~~~~~~~`;

type Colour = { red: number; green: number; blue: number };

/** Opens a world of its own as its host, with the whole map in a small window. */
async function openWorld(scenario: object, options: BrowserContextOptions = {}) {
  const { links } = await server.createWorld({ map: ROOM, settings: { weather: 'clear' }, ...scenario });
  const visitor = await eagerVisitor({ viewport: { width: 400, height: 240 }, ...options });
  const page = await openGame(visitor, links.host);
  onTestFinished(() => expect(page.errors).toEqual([]));
  await page.evaluate(() => {
    const { camera, mirror } = window.antmosphere!.world;
    const pixelsPerTile = Math.min(innerWidth / mirror.width, innerHeight / mirror.height);
    Object.assign(camera, { x: mirror.width / 2, y: mirror.height / 2, pixelsPerTile });
  });
  return {
    page,
    edit: (edit: Edit) =>
      page.evaluate((edit) => window.antmosphere!.connection.request('edit', { edit }), edit),
    prefer: (name: 'pressure' | 'colourBlind' | 'foodTrail' | 'homeTrail', value: boolean) =>
      page.evaluate(([name, value]) => void (window.antmosphere!.preferences[name].value = value), [
        name,
        value,
      ] as const),
    /** The mean colour of each of these tiles, read from the canvas just after it is drawn. */
    coloursAt: (...tiles: [x: number, y: number][]) => page.evaluate(readTiles, tiles),
  };
}

async function readTiles(tiles: [number, number][]): Promise<Colour[]> {
  const { world, stage } = window.antmosphere!;
  const { canvas } = stage.gpu.renderer;
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', {
    willReadFrequently: true,
  })!;
  await new Promise((resolve) =>
    stage.gpu.renderer.once('postrender', () => resolve(pen.drawImage(canvas, 0, 0))),
  );
  const sharpness = canvas.width / world.camera.viewport.width;
  const side = Math.ceil(0.8 * world.camera.pixelsPerTile * sharpness);
  return tiles.map(([x, y]) => {
    const corner = world.camera.toScreen(x + 0.1, y + 0.1);
    const { data } = pen.getImageData(corner.x * sharpness, corner.y * sharpness, side, side);
    const mean = (channel: number) =>
      data.reduce((sum, byte, i) => (i % 4 === channel ? sum + byte : sum), 0) / side ** 2;
    return { red: mean(0), green: mean(1), blue: mean(2) };
  });
}

/** A word for a colour, as a person would pick it. */
function nameOf({ red, green, blue }: Colour) {
  const [least, most] = [Math.min(red, green, blue), Math.max(red, green, blue)];
  if (most - least < 0.35 * most && most > 100) return 'grey';
  if (most === red) return red < 110 ? 'brown' : green > 0.5 * red ? 'amber' : 'red';
  if (Math.abs(green - blue) < 0.2 * most && most > 90) return 'cyan';
  return most === green ? 'green' : 'blue';
}

async function expectColours(
  world: Awaited<ReturnType<typeof openWorld>>,
  tiles: [number, number][],
  names: string[],
) {
  await expect.poll(async () => (await world.coloursAt(...tiles)).map(nameOf)).toEqual(names);
}

const distance = (a: Colour, b: Colour) => Math.hypot(a.red - b.red, a.green - b.green, a.blue - b.blue);
const row = (y: number) => ({
  kind: 'stroke' as const,
  points: [
    [3, y],
    [12, y],
  ] as [number, number][],
  size: 1,
});
const tile = (x: number, y: number) => ({ kind: 'rect' as const, x, y, width: 1, height: 1 });

test('every tile stands out from the soil, and the canvas has all the pixels of a sharp screen', async () => {
  const world = await openWorld({}, { deviceScaleFactor: 2 });
  const others = TILES.flatMap((_, id) => (id === Tile.floor ? [] : [id]));
  const places = others.map((_, i): [number, number] => [
    2 + 2 * (i % 6) + (Math.floor(i / 6) % 2),
    2 + Math.floor(i / 6),
  ]);
  const soil = await world.coloursAt(...places);
  await world.page.evaluate(
    ([tiles, places]) => {
      const { world } = window.antmosphere!;
      places.forEach(([x, y], i) =>
        world.previews.show({ tile: tiles[i], indices: [y * world.mirror.width + x] }),
      );
    },
    [others, places] as const,
  );
  const shown = await world.coloursAt(...places);
  expect(others.filter((_, i) => distance(soil[i], shown[i]) < 20).map((id) => TILES[id].label)).toEqual([]);

  const widthAt = async (quality: 'low' | 'high') => {
    const { preferences, stage } = window.antmosphere!;
    preferences.quality.value = preferences.activeQuality.value = quality;
    await new Promise((resolve) => stage.gpu.renderer.once('postrender', resolve));
    return stage.gpu.renderer.canvas.width;
  };
  expect(await world.page.evaluate(widthAt, 'low' as const)).toBe(400);
  expect(await world.page.evaluate(widthAt, 'high' as const)).toBe(800);
});

test('trails are amber and cyan, and each can be switched off', async () => {
  const world = await openWorld({});
  await world.edit({ type: 'trail', trail: 'food', shape: row(2) });
  await world.edit({ type: 'trail', trail: 'home', shape: row(6) });
  await world.page.evaluate(() => window.antmosphere!.connection.request('pause', { paused: true }));
  const places: [number, number][] = [
    [8, 2],
    [8, 4],
    [8, 6],
  ];
  await expectColours(world, places, ['amber', 'brown', 'cyan']);
  await world.prefer('foodTrail', false);
  await expectColours(world, places, ['brown', 'brown', 'cyan']);
  await world.prefer('homeTrail', false);
  await expectColours(world, places, ['brown', 'brown', 'brown']);
});

test('vacuum looks cold, and the overlay tells three pressures apart in either palette', async () => {
  const map = `
##########
#,,#..#..#
#,,#..#..#
#,,#..#..#
##########`;
  const world = await openWorld({ map, events: [{ at: 0, air: 3, rect: [7, 1, 2, 3] }] });
  const rooms: [number, number][] = [
    [2, 2],
    [5, 2],
    [8, 2],
  ];
  await expectColours(world, rooms, ['blue', 'brown', 'brown']);
  await world.prefer('pressure', true);
  await expectColours(world, rooms, ['blue', 'green', 'red']);
  await world.prefer('colourBlind', true);
  await expectColours(world, rooms, ['blue', 'grey', 'amber']);
});

test('a lost context comes back with ants, and with what was built meanwhile', async () => {
  const world = await openWorld({ map: ROOM.replace('#....', '#N...') });
  const places: [number, number][] = [
    [1, 4],
    [8, 4],
    [11, 4],
  ];
  await expectColours(world, places, ['grey', 'brown', 'brown']);
  const loser = await world.page.evaluateHandle(() => {
    const extension = window.antmosphere!.stage.gpu.renderer.gl.getExtension('WEBGL_lose_context')!;
    extension.loseContext();
    return extension;
  });
  await world.page.evaluate(() => window.antmosphere!.connection.request('pause', { paused: true }));
  await world.edit({ type: 'paint', tile: 'wall', shape: tile(8, 4) });
  await world.edit({ type: 'ants', count: 40, shape: tile(11, 4) });
  expect(await world.page.evaluate(() => window.antmosphere!.stage.gpu.renderer.contextLost)).toBe(true);
  await loser.evaluate((extension) => extension.restoreContext());
  await expect
    .poll(async () => (await world.coloursAt(...places)).map(nameOf))
    .toEqual(['grey', 'grey', expect.stringMatching(/red|amber/)]);
});

test('with no frames, as in a hidden tab, the ants stay current and the next frame shows the world as it is', async () => {
  const world = await openWorld({ map: ROOM.replace('#....', '#N...') });
  await world.page.evaluate(() => window.antmosphere!.stage.gpu.renderer.game.loop.sleep());
  await world.edit({ type: 'paint', tile: 'wall', shape: tile(8, 4) });
  await world.edit({ type: 'ants', count: 5, shape: tile(3, 4) });
  await expect.poll(() => world.page.evaluate(() => window.antmosphere!.stage.ants.count)).toBe(5);
  await world.page.evaluate(() => window.antmosphere!.stage.gpu.renderer.game.loop.wake());
  expect((await world.coloursAt([8, 4])).map(nameOf)).toEqual(['grey']);
});

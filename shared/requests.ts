import { z } from 'zod';
import { TRAILS } from './colony.ts';
import type { Adjustment, Edit } from './commands.ts';
import { LIMITS } from './limits.ts';
import { ROLES, type Role } from './people.ts';
import { areaBound } from './shapes.ts';
import { WEATHER_SETTINGS } from './sky.ts';
import { TILE_NAMES } from './tiles.ts';
import { SPEEDS } from './time.ts';
import { TUNABLE_NAMES, TUNABLES } from './tuning.ts';

/** A drag or a view may reach well past the map's edge. */
const FARTHEST_TILES = 16 * LIMITS.mapSideTiles;

const place = z.number().min(-FARTHEST_TILES).max(FARTHEST_TILES);
const tilePlace = place.int();
const extent = z.number().positive().max(FARTHEST_TILES);
const tileRect = { x: tilePlace, y: tilePlace, width: extent.int(), height: extent.int() };
const person = z.string().max(64);

/** One line, with no control characters and none that would reverse the text around it. */
function line(what: string, most: number): z.ZodType<string, string> {
  return z
    .string()
    .overwrite((text) => text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim())
    .min(1, `${what} cannot be empty`)
    .max(most, `${what} is limited to ${most} characters`);
}

const name = line('a name', LIMITS.nameLength);
const colour = z.int().min(0).max(0xffffff);

const shape = z
  .discriminatedUnion('kind', [
    z.object({
      kind: z.literal('stroke'),
      points: z
        .array(z.tuple([tilePlace, tilePlace]))
        .min(1)
        .max(LIMITS.strokePoints, `a stroke is limited to ${LIMITS.strokePoints} points`),
      size: z.int().min(1).max(LIMITS.brushSizeTiles, `a brush is limited to ${LIMITS.brushSizeTiles} tiles`),
    }),
    z.object({ kind: z.literal('rect'), ...tileRect, outline: z.boolean().optional() }),
  ])
  .refine((value) => areaBound(value) <= LIMITS.strokeAreaTiles, {
    error: `one edit is limited to ${LIMITS.strokeAreaTiles} tiles`,
    when: ({ issues }) => issues.length === 0,
  });

const edit: z.ZodType<Edit, Edit> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('paint'), tile: z.enum(TILE_NAMES), shape }),
  z.object({ type: z.literal('erase'), shape }),
  z.object({ type: z.literal('toggle'), x: tilePlace, y: tilePlace }),
  z.object({ type: z.literal('air'), atm: z.number().min(0).max(LIMITS.paintedAtm), shape }),
  z.object({
    type: z.literal('pump'),
    atm: z.number().min(-LIMITS.paintedAtm).max(LIMITS.paintedAtm),
    shape,
  }),
  z.object({ type: z.literal('ants'), count: z.int().min(1).max(LIMITS.antsPerCommand), shape }),
  z.object({ type: z.literal('trail'), trail: z.enum(TRAILS), shape }),
  z.object({ type: z.literal('wipe'), trail: z.enum(TRAILS), shape }),
  z.object({ type: z.literal('probe'), name, rect: z.object(tileRect).optional() }),
  z.object({ type: z.literal('revive') }),
]);

const adjustment: z.ZodType<Adjustment, Adjustment> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('weather'), weather: z.enum(WEATHER_SETTINGS) }),
  z
    .object({ type: z.literal('tune'), name: z.enum(TUNABLE_NAMES), value: z.number() })
    .refine(({ name, value }) => value >= TUNABLES[name].min && value <= TUNABLES[name].max, {
      error: 'the value is outside the range of its slider',
    }),
]);

function from<Fields extends z.ZodRawShape>(
  role: Role,
  fields: Fields,
): { role: Role; fields: z.ZodObject<Fields> } {
  return { role, fields: z.object(fields) };
}

/** Everything that a client can ask of its world, with the least role that may ask it. */
export const REQUESTS = {
  /** The part of the map that is on screen. */
  look: from('watcher', { x: place, y: place, width: extent, height: extent }),
  point: from('watcher', { x: place, y: place, brush: z.int().min(0).max(LIMITS.brushSizeTiles) }),
  /** Asks for every stream's key again. */
  rekey: from('watcher', {}),
  profile: from('watcher', { name, colour }),
  chat: from('watcher', { text: line('a message', LIMITS.chatLength) }),
  ping: from('watcher', { x: place, y: place }),
  inspectTile: from('watcher', { x: tilePlace, y: tilePlace }),
  inspectAnt: from('watcher', { id: z.int().min(0) }),
  /** The charts' rows after this tick. */
  figures: from('watcher', { afterTick: z.int().min(-1) }),
  links: from('watcher', {}),

  /** The pieces of one drag share a `stroke` number, and are undone together. */
  edit: from('builder', { edit, stroke: z.int().min(0).optional() }),
  undo: from('builder', {}),
  redo: from('builder', {}),
  /** Places a charge, or takes back one's own from there. */
  charge: from('builder', { x: tilePlace, y: tilePlace }),
  countdown: from('builder', {}),

  adjust: from('host', { adjustment }),
  setRole: from('host', { person, role: z.enum(ROLES) }),
  mute: from('host', { person, muted: z.boolean() }),
  remove: from('host', {
    person,
    minutes: z
      .number()
      .min(0)
      .max(24 * 60),
  }),
  revert: from('host', { person }),
  lock: from('host', { locked: z.boolean() }),
  list: from('host', { listed: z.boolean() }),
  rename: from('host', { name }),
  replaceLink: from('host', { role: z.enum(['builder', 'host']) }),
  inviteCode: from('host', { role: z.enum(['watcher', 'builder']) }),
  pause: from('host', { paused: z.boolean() }),
  step: from('host', {}),
  speed: from('host', { speed: z.literal(SPEEDS) }),
  rewind: from('host', { tick: z.int().min(0) }),
};

export type RequestType = keyof typeof REQUESTS;
export type Fields<T extends RequestType> = z.infer<(typeof REQUESTS)[T]['fields']>;

export const JOIN_OPTIONS = z.object({
  protocol: z.int().optional(),
  /** A secret that the browser keeps. Others see only the `person` derived from it. */
  identity: z.string().min(16).max(128).optional(),
  /** Names this load of the page, so that when it reconnects its old connection can be dropped. */
  page: z.string().max(64).optional(),
  token: z.string().max(128).optional(),
  name: name.optional(),
  colour: colour.optional(),
});
export type JoinOptions = z.infer<typeof JOIN_OPTIONS>;

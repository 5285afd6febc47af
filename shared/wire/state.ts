import {
  decode,
  defineCustomTypes,
  encode,
  FieldBuilder,
  schema,
  t,
  type DefinitionType,
  type SchemaType,
} from '@colyseus/schema';
import type { DeathCause } from '../colony.ts';
import type { Role } from '../people.ts';
import type { Weather, WeatherSetting } from '../sky.ts';

/** Raise it whenever a client built before the change could not play with a server built after it. */
export const PROTOCOL_VERSION = 1;
export const ROOM_NAME = 'world';

defineCustomTypes({
  bytes: {
    encode(buffer, value: Uint8Array, at) {
      encode.number(buffer, value.length, at);
      // Past the end, only count: the encoder then grows its buffer and starts again.
      if (at.offset + value.length <= buffer.length) (buffer as Uint8Array).set(value, at.offset);
      at.offset += value.length;
    },
    decode(buffer, at) {
      const length = decode.number(buffer, at);
      return (buffer as Uint8Array).slice(at.offset, (at.offset += length));
    },
  },
});
const bytes = (): FieldBuilder<Uint8Array> => new FieldBuilder('bytes' as DefinitionType);

/** One layer of one chunk. Each field is encoded once, however many are watching. */
export const Stream = schema(
  {
    /** The whole content at `sequence`. Only a client that newly sees the stream is sent it. */
    key: bytes().fullStateOnly(),
    /** From the content at the sequence number before. */
    delta: bytes().patchOnly(),
    sequence: t.uint8().default(0),
    checksum: t.int32().default(0),
  },
  'Stream',
);
export type Stream = SchemaType<typeof Stream>;

/** One open page. Two tabs of one browser are two players with the same `person`. */
export const Player = schema(
  {
    person: t.string(),
    name: t.string(),
    /** 0xRRGGBB. */
    colour: t.uint32(),
    role: t.string<Role>(),
    muted: t.boolean(),
    canUndo: t.boolean(),
    canRedo: t.boolean(),
    /** In tiles: the pointer, or while it is off the world the middle of the view. */
    x: t.float32().default(0),
    y: t.float32().default(0),
    /** The width of the brush in tiles, or 0 while the pointer is off the world. */
    brush: t.uint8().default(0),
  },
  'Player',
);
export type Player = SchemaType<typeof Player>;

export const SkyState = schema(
  {
    weather: t.string<Weather>().default('clear'),
    intensity: t.float32().default(0),
    timeOfDay: t.float32().default(0.5),
    daylight: t.float32().default(1),
    snowCover: t.float32().default(0),
    wetness: t.float32().default(0),
  },
  'Sky',
);

export const Figures = schema(
  {
    ants: t.uint32().default(0),
    delivered: t.number().default(0),
    /** The air aboard, in tiles at 1 atm. */
    air: t.number().default(0),
    /** Empty while the colony lives. */
    colonyDeath: t.string<DeathCause | ''>().default(''),
  },
  'Figures',
);

export const Clock = schema(
  {
    tick: t.uint32().default(0),
    paused: t.boolean().default(false),
    /** What the host asked for, what the world's cost allows, and what it is getting. 1 is real time. */
    speed: t.float32().default(1),
    topSpeed: t.float32().default(1),
    realSpeed: t.float32().default(1),
    /** The timeline runs from here to `tick`. */
    earliestTick: t.uint32().default(0),
    breachTicks: t.array('uint32'),
    /** True while a rewind is being worked out. */
    seeking: t.boolean().default(false),
    /** Counts rewinds, so that a client knows when to forget what it gathered. */
    rewinds: t.uint32().default(0),
  },
  'Clock',
);

export const Charge = schema(
  { x: t.uint16(), y: t.uint16(), person: t.string(), colour: t.uint32() },
  'Charge',
);
export type Charge = SchemaType<typeof Charge>;

export const Probe = schema({ x: t.uint16(), y: t.uint16(), width: t.uint16(), height: t.uint16() }, 'Probe');
export type Probe = SchemaType<typeof Probe>;

export const WorldState = schema(
  {
    name: t.string(),
    description: t.string(),
    seed: t.uint32(),
    width: t.uint16(),
    height: t.uint16(),
    listed: t.boolean(),
    /** Only hosts may build. */
    locked: t.boolean(),
    /** A lasting trouble that every player should know of, as a sentence; else empty. */
    warning: t.string().default(''),
    /** 0 if no reset is scheduled. It stays at 1 while the new world warms up. */
    secondsToReset: t.uint32().default(0),
    weatherSetting: t.string<WeatherSetting>(),
    tuning: t.map('float64'),
    clock: Clock,
    sky: SkyState,
    figures: Figures,
    /** By Colyseus session id. */
    players: t.map(Player),
    charges: t.map(Charge),
    /** The tick at which the charges go off, or 0 with no countdown. */
    blastTick: t.uint32().default(0),
    probes: t.map(Probe),
    /** Counts ant frames, `ANT_FRAMES_PER_SECOND` by the clock. Every chunk's ants move in the same patch. */
    antFrame: t.uint8().default(0),
    /** By `streamName`. A client's view holds those near its camera. */
    streams: t.map(Stream).view(),
  },
  'WorldState',
);
export type WorldState = SchemaType<typeof WorldState>;

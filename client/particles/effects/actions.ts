import { isBreakable, Tile, TILE_NAMES, type TileName } from '../../../shared/tiles.ts';
import { thinOut } from '../behaviours/thin-out.ts';
import { twinkle } from '../behaviours/twinkle.ts';
import { effect } from '../effect.ts';
import { burst } from '../emission.ts';
import { between, exactly } from '../random.ts';
import { aimed, radial } from '../velocity.ts';

const GRAVITY = 9.8;

/** What a foot kicks up. `amount` is against bare soil. */
export const SURFACES = {
  soil: { colour: 0xd2ae7c, amount: 1 },
  mud: { colour: 0x5d4730, amount: 0.6 },
  snow: { colour: 0xffffff, amount: 1.4 },
  crumbs: { colour: 0xf3d36b, amount: 0.8 },
  leaves: { colour: 0x8fc765, amount: 0.6 },
  water: { colour: 0xbfe6ff, amount: 1 },
  metal: { colour: 0xaab4c0, amount: 0.2 },
};
type Surface = keyof typeof SURFACES;

/** Any other tile is soil, which the weather can cover. */
const SURFACE_OF: Partial<Record<TileName, Surface>> = {
  food: 'crumbs',
  poorFood: 'crumbs',
  plant: 'leaves',
  water: 'water',
  vent: 'metal',
  openDoor: 'metal',
  firelock: 'metal',
  flap: 'metal',
};
const COVERED_FROM = 0.4;

export const ACTIONS = {
  footstep: effect({
    class: 'action',
    meaning: 'From close up, every step kicks up a little of what the ant walks on.',
    showcase: { set: 'path' },
    parameters: { dustAmount: 0.5, surfaceType: 'soil' as Surface },
    choices: { surfaceType: Object.keys(SURFACES) },
    build: ({ dustAmount, surfaceType }) => ({
      parts: {
        scuff: {
          art: 'scuff',
          range: 15,
          opacity: 0.7,
          size: between(0.12, 0.22),
          growth: 2,
          lifetime: between(0.5, 0.9),
          scatter: 0.06,
          velocity: aimed(1, between(0.2, 0.9), between(0, 0.5)),
          spin: between(-2, 2),
          windGrip: 4,
          behaviour: thinOut,
        },
      },
      causes: [
        {
          onStep: burst('scuff', 5),
          bySurface: (source, { tile, inVacuum }, { snowCover, wetness }) => {
            const cover = snowCover > COVERED_FROM ? 'snow' : wetness > COVERED_FROM ? 'mud' : surfaceType;
            const surface = SURFACES[SURFACE_OF[TILE_NAMES[tile]] ?? (inVacuum ? surfaceType : cover)];
            source.colour = surface.colour;
            source.amount = surface.amount * dustAmount;
          },
        },
      ],
    }),
  }),

  splash: effect({
    class: 'action',
    meaning: 'A raindrop has landed, or an ant has waded into water.',
    showcase: { set: 'pond' },
    parameters: { dropletCount: 7, height: 0.7 },
    build: ({ dropletCount, height }) => {
      const leap = Math.sqrt(2 * GRAVITY * height);
      const drop = {
        art: 'droplet',
        colours: [0xd6efff, 0x9fd4ff],
        lifetime: exactly(1.5),
        gravity: GRAVITY,
        wallBounce: 0,
        groundBounce: undefined,
      };
      return {
        parts: {
          ripple: {
            art: 'ripple',
            colours: [0xd6efff],
            opacity: 0.8,
            size: between(0.15, 0.22),
            leastPixels: 1.5,
            growth: 4.5,
            lifetime: between(0.4, 0.55),
            needsAir: true,
            behaviour: thinOut,
          },
          spray: {
            ...drop,
            size: between(0.06, 0.1),
            velocity: radial(between(0.4, 1.1), between(leap * 0.3, leap * 0.6)),
            needsAir: true,
          },
          droplet: {
            ...drop,
            size: between(0.12, 0.2),
            leastPixels: 2,
            velocity: radial(between(0.4, 1.4), between(leap * 0.7, leap)),
          },
        },
        causes: [
          { on: ['enteredWater'], emissions: [burst('droplet', dropletCount)] },
          {
            on: ['enteredWater'],
            emissions: [burst('ripple', 1)],
            shape: (source) => {
              source.scale = 2;
            },
          },
        ],
      };
    },
  }),

  impact: effect({
    class: 'action',
    meaning: 'A wall has been built or broken, or glass has burst.',
    showcase: { set: 'works' },
    parameters: { debrisCount: 8, force: 4 },
    build: ({ debrisCount, force }) => {
      const fragment = {
        leastPixels: 3,
        height: exactly(0.4),
        scatter: 0.45,
        spin: between(-12, 12),
        gravity: GRAVITY,
        windGrip: 1.2,
        wallBounce: 0.5,
        groundBounce: 0.4,
      };
      return {
        parts: {
          dust: {
            art: 'puff',
            colours: [0xcdb99c, 0xb5a48c],
            opacity: 0.45,
            fadeIn: 0.1,
            size: between(0.5, 0.9),
            leastPixels: 4,
            growth: 2.2,
            lifetime: between(0.5, 0.9),
            scatter: 0.3,
            velocity: radial(between(0.6, 2.2)),
            spin: between(-1, 1),
            windGrip: 4,
            wallBounce: 0,
            behaviour: thinOut,
          },
          debris: {
            ...fragment,
            art: 'chip',
            colours: [0xaeb8c6, 0x8893a4, 0xd3dae4],
            size: between(0.16, 0.4),
            lifetime: between(0.7, 1.3),
            velocity: radial(between(force * 0.3, force), between(force * 0.3, force)),
            offspring: { emissions: [burst('dust', 1)], chance: () => 0.3 },
          },
          shard: {
            ...fragment,
            art: 'shard',
            blend: 'add',
            colours: [0xbdf0ff, 0xffffff, 0x8fd8f0],
            size: between(0.2, 0.55),
            lifetime: between(1, 2),
            velocity: aimed(1.5, between(force * 0.5, force * 3), between(1, force)),
            tumble: 11,
            glow: 0.8,
            behaviour: twinkle(17),
          },
        },
        causes: [
          { on: ['built', 'doorMoved'], emissions: [burst('dust', 2)] },
          {
            on: ['built'],
            when: ({ value }) => isBreakable(value),
            emissions: [burst('debris', debrisCount / 3)],
          },
          {
            on: ['broken'],
            when: ({ value }) => value !== Tile.glass,
            emissions: [burst('debris', debrisCount), burst('dust', 3)],
          },
          {
            on: ['broken'],
            when: ({ value }) => value === Tile.glass,
            emissions: [burst('shard', debrisCount)],
          },
          { on: ['glassBurst'], emissions: [burst('shard', debrisCount * 3)], shake: () => 0.4 },
        ],
      };
    },
  }),
};

import { CHUNK_SIDE } from '../../shared/chunks.ts';
import { arrangePieces, type Piece } from '../art/arrangement.ts';
import { spriteOf } from '../art/atlas.ts';
import { FAN_BLADES, FAN_HUB, TILE_ART } from '../art/tile-art.ts';
import { Cover, ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import { MapTexture } from './map-texture.ts';
import type { Scenery } from './scenery.ts';
import { SpriteBatch } from './sprite-batch.ts';
import type { Stage } from './stage.ts';
import { farColourPainter } from './surfaces.ts';

/** Between these zooms, in pixels a tile, pictures give way to plain colours. */
const FAR_ZOOM = 3.2;
const NEAR_ZOOM = 4;
/** The widest piece reaches this far from its tile. */
const OVERHANG_TILES = 8;
const FAN_RADIANS_PER_SECOND = 11;
const SWAY_RADIANS = 0.07;
/** Some chunk's ground changes with almost every patch, but wear is slow. */
const WEAR_EVERY_SECONDS = 0.4;
/** Machines have lamps, and stay easy to find at night. */
const MACHINE_GLOW = 0.35;

const SPRITES = TILE_ART.map((art) => (art.placing === 'surface' ? undefined : spriteOf(art)));
const BLADES = spriteOf(FAN_BLADES);

const FAR_FRAGMENT = /* glsl */ `
  uniform sampler2D uColours;
  uniform float uOpacity;
  varying vec2 vPlace;
  void main() {
    gl_FragColor = texture2D(uColours, vPlace / uMap) * vec4(mix(uAmbient, vec3(1.0), 0.2), 1.0) * uOpacity;
  }
`;

/** From white to a tint that turns green leaves brown. */
function witheredTint(wear: number): number {
  return 0xff0000 | ((255 - 165 * wear) << 8) | (255 - 170 * wear);
}

function addPiece(batch: SpriteBatch, piece: Piece, wear: number): void {
  const { tile, x, y, width, height, angle } = piece;
  const sprite = SPRITES[tile]!;
  const { placing } = TILE_ART[tile];
  if (placing === 'heap') {
    const size = width * (1 - 0.7 * wear);
    batch.add(sprite, x, y, size, size, angle, 0xffffff, 1, 0.2);
  } else if (placing === 'plant') {
    const size = width * (1 - 0.35 * wear);
    batch.add(sprite, x, y, size, size, angle, witheredTint(wear));
    batch.swayLast(SWAY_RADIANS * (1 - wear));
  } else {
    batch.add(sprite, x, y, width, height, angle, 0xffffff, 1, placing === 'mound' ? 0.15 : MACHINE_GLOW);
  }
  if (placing !== 'fan') return;
  const hubX = x + (FAN_HUB.x / 2) * Math.cos(angle);
  const hubY = y + (FAN_HUB.x / 2) * Math.sin(angle);
  batch.add(BLADES, hubX, hubY, FAN_HUB.radius, FAN_HUB.radius, x + y);
  batch.spinLast(FAN_RADIANS_PER_SECOND);
}

/** Everything that stands on the ground: nests, food, plants and machines. */
export function pieceLayer({ gpu, atlas, view, world }: Stage, { shown }: Scenery): () => void {
  const batch = new SpriteBatch(gpu, atlas, 'normal');
  const colours = new MapTexture(gpu, shown, 'smooth', farColourPainter(shown));
  const far = new QuadBatch(gpu, 'FarPieces', {
    ...ON_THE_MAP,
    fragment: FAR_FRAGMENT,
    textures: { uColours: colours.texture },
  });
  const cover = new Cover(colours, { bits: ~0, before: 1, after: 1 });
  const chunks = Array.from({ length: shown.chunks.count }, (_, chunk) => ({
    rect: shown.chunks.rectOf(chunk),
    revision: 0,
    pieces: [] as Piece[],
  }));
  const { wear } = world.mirror.ground.planes;

  const addChunk = (chunk: (typeof chunks)[number]): void => {
    const { x, y } = chunk.rect;
    if (!view.shows(x - OVERHANG_TILES, y - OVERHANG_TILES, CHUNK_SIDE + 2 * OVERHANG_TILES)) return;
    if (chunk.revision !== shown.revisionAt(x, y)) chunk.pieces = arrangePieces(shown, chunk.rect);
    chunk.revision = shown.revisionAt(x, y);
    for (let i = 0; i < chunk.pieces.length; i++) {
      const piece = chunk.pieces[i];
      if (!view.shows(piece.x - piece.width, piece.y - piece.width, 2 * piece.width)) continue;
      addPiece(batch, piece, wear[piece.index] / 255);
    }
  };

  let revision = 0;
  let ageSeconds = 0;
  return () => {
    batch.opacity = view.zoomRamp(FAR_ZOOM, NEAR_ZOOM);
    if (batch.opacity < 1) {
      colours.refresh(view);
      far.uniforms.uOpacity = 0.9 * (1 - batch.opacity ** 2);
      cover.draw(far, view);
    }
    if (batch.opacity === 0) return;
    ageSeconds += view.elapsedSeconds;
    if (view.moved || revision !== shown.revision || ageSeconds > WEAR_EVERY_SECONDS) {
      ({ revision } = shown);
      ageSeconds = 0;
      batch.clear();
      chunks.forEach(addChunk);
    }
    batch.draw();
  };
}

import { SHAPE_COUNT, SHAPE_PIXELS, SLANTED, wallShapes } from '../art/wall-shapes.ts';
import type { ShownTiles } from '../model/shown-tiles.ts';
import { Cover, ON_THE_MAP } from './cover.ts';
import { QuadBatch } from './gpu.ts';
import { cellByCell, MapTexture } from './map-texture.ts';
import type { Scenery } from './scenery.ts';
import type { Stage } from './stage.ts';
import { IS_HULL } from './surfaces.ts';

const FRAGMENT = /* glsl */ `
  uniform sampler2D uCorners;
  uniform sampler2D uShapes;
  uniform sampler2D uStructure;
  varying vec2 vPlace;

  float within(float distance) { return clamp(0.5 - distance / uTilesPerPixel, 0.0, 1.0); }

  void main() {
    vec2 corner = floor(vPlace + 0.5);
    float shape = floor(texture2D(uCorners, (corner + 0.5) / (uMap + 1.0)).r * 255.0 + 0.5);
    vec2 inShape = ((vPlace + 0.5 - corner) * ${SHAPE_PIXELS - 1}.0 + 0.5) / ${SHAPE_PIXELS}.0;
    vec2 edge = texture2D(uShapes, vec2((shape + inShape.x) / ${SHAPE_COUNT}.0, inShape.y)).rg - 0.5;
    float glass = texture2D(uStructure, vPlace / uMap).g - 0.5;
    float near = ramp(0.14, 0.04, uTilesPerPixel);

    vec2 fromSeam = abs(vPlace - corner);
    float plate = within(edge.x + 0.22);
    float seam = within(min(fromSeam.x, fromSeam.y) - 0.012) * near;
    vec3 bevel = vec3(0.5, 0.56, 0.67) + edge.y * vec3(0.82, 0.78, 0.66);
    vec3 top = vec3(0.53, 0.59, 0.69) * (1.0 - 0.25 * seam - 0.14 * near * within(edge.x + 0.33)) + 0.08 * near * within(abs(edge.x + 0.23) - 0.01);
    vec4 steel = vec4(mix(bevel, top, max(plate, ramp(0.25, 0.6, uTilesPerPixel))), 1.0);

    float glint = ramp(0.2, 0.1, abs(fract((vPlace.x + vPlace.y) / 2.6) - 0.5)) * near;
    vec4 pane = mix(vec4(0.56, 0.82, 0.95, 0.95) + edge.y * vec4(0.6, 0.36, 0.1, 0.0), vec4(0.2, 0.48, 0.66, 0.8) + 0.13 * glint, within(edge.x + 0.16));
    vec4 colour = mix(steel, pane, within(-glass));
    float outline = max(within(-0.045 - edge.x), within(abs(glass) - 0.03)) * ramp(0.4, 0.1, uTilesPerPixel);
    colour = mix(colour, vec4(0.05, 0.06, 0.1, 1.0), 0.85 * outline);

    float shadow = ramp(0.3, 0.0, edge.x);
    float cover = within(edge.x * max(1.0, uTilesPerPixel));
    gl_FragColor = mix(vec4(0.0, 0.0, 0.0, 0.4 * shadow * shadow), vec4(colour.rgb * mix(uAmbient, vec3(1.0), 0.12), colour.a), cover);
  }
`;

/** The four tiles that meet at the top left of this one, as bits. */
function wallsAt(shown: ShownTiles, x: number, y: number): number {
  const above = IS_HULL[shown.at(x - 1, y - 1)] | (IS_HULL[shown.at(x, y - 1)] << 1);
  return above | (IS_HULL[shown.at(x - 1, y)] << 2) | (IS_HULL[shown.at(x, y)] << 3);
}

/** By those bits: 1 where the edge turns round a wall, -1 where it turns round a gap, and 0 where it does not turn. */
const TURNS = [0, 1, 1, 0, 1, 0, -1, -1, 1, -1, 0, -1, 0, -1, -1, 0];
const DIAGONALS = [0b0110, 0b1001];

/** Steps that turn left and right by turns are drawn as one slant, so that a round room looks round. */
function isSlanted(shown: ShownTiles, x: number, y: number): boolean {
  const walls = wallsAt(shown, x, y);
  const turn = TURNS[walls];
  if (turn === 0 || DIAGONALS.includes(walls)) return turn !== 0;
  const oddCorner = turn > 0 ? walls : ~walls;
  const nextX = x + (oddCorner & 0b1010 ? 1 : -1);
  const nextY = y + (oddCorner & 0b1100 ? 1 : -1);
  const across = TURNS[wallsAt(shown, nextX, y)];
  const along = TURNS[wallsAt(shown, x, nextY)];
  if ((across + along) * turn >= 0) return false;
  // The foot of a stub, such as a doorpost, stays square like its tip.
  return turn > 0 || (across > 0 && isSlanted(shown, nextX, y)) || (along > 0 && isSlanted(shown, x, nextY));
}

/** Walls and glass, joined up. Their outline is a distance, so it is sharp and steady at every zoom. */
export function wallLayer({ gpu, view }: Stage, { shown, structure }: Scenery): () => void {
  const size = { width: shown.width + 1, height: shown.height + 1 };
  const corners = new MapTexture(gpu, size, 'exact', {
    stampAt: (x, y) => shown.revisionAt(x, y),
    paint: cellByCell(
      size.width,
      (x, y, bytes, at) => (bytes[at] = wallsAt(shown, x, y) | (isSlanted(shown, x, y) ? SLANTED : 0)),
    ),
  });
  const shapes = gpu.cells(
    wallShapes(),
    { width: SHAPE_COUNT * SHAPE_PIXELS, height: SHAPE_PIXELS },
    'smooth',
  );
  const quad = new QuadBatch(gpu, 'Walls', {
    ...ON_THE_MAP,
    fragment: FRAGMENT,
    textures: { uCorners: corners.texture, uShapes: shapes, uStructure: structure.texture },
  });
  const cover = new Cover(corners, { bits: 0xff, before: 0, after: 1 });
  return () => {
    corners.refresh(view);
    cover.draw(quad, view);
  };
}

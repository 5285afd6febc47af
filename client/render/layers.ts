import { antLayer } from './ant-layer.ts';
import { fogLayer } from './fog-layer.ts';
import { pieceLayer } from './piece-layer.ts';
import { flowLayer, pressureLayer } from './pressure-layer.ts';
import { Scenery } from './scenery.ts';
import { soilLayer } from './soil-layer.ts';
import { spaceLayer } from './space-layer.ts';
import type { Stage } from './stage.ts';
import { swarmLayer } from './swarm-layer.ts';
import { trailLayer } from './trail-layer.ts';
import { wallLayer } from './wall-layer.ts';

/** From the bottom. Layers of one depth are drawn in the order in which they were added. */
export const Depth = { ground: 0, underAnts: 1, ants: 2, lights: 3, particles: 4, overlay: 5 } as const;

/** Each makes its layer, and returns what draws it. */
const LAYERS: [depth: number, make: (stage: Stage, scenery: Scenery) => () => void][] = [
  [Depth.ground, spaceLayer],
  [Depth.ground, soilLayer],
  [Depth.ground, pressureLayer],
  [Depth.ground, trailLayer],
  [Depth.ground, pieceLayer],
  [Depth.ground, swarmLayer],
  [Depth.ants, antLayer],
  // Over the ants, since a slanted wall leans over the corner of the floor beside it.
  [Depth.ants, wallLayer],
  [Depth.ants, fogLayer],
  [Depth.overlay, flowLayer],
];

export function addLayers(stage: Stage): void {
  const scenery = new Scenery(stage);
  stage.gpu.addLayer(Depth.ground, () => scenery.catchUp());
  for (const [depth, make] of LAYERS) stage.gpu.addLayer(depth, make(stage, scenery));
}

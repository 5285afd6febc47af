import { CEILING_UNITS, FAN_HEAD_UNITS, GasKind } from '../../../../server/sim/gas/gas-field.ts';
import { type GasGrid, type GasSnapshot, SUBSTEPS_PER_TICK } from '../../../../server/sim/gas/gas-grid.ts';

const OFF_MAP = -1;

/** The grid's state one tick on, worked out the obvious way: every face, then every tile, in three passes. */
export function plainTick(grid: GasGrid): GasSnapshot {
  const state = grid.snapshot();
  const { air } = state;
  const kindOf = (tile: number) => (tile === OFF_MAP ? GasKind.space : grid.kindOf(tile));
  const airOf = (tile: number) => (tile === OFF_MAP ? 0 : air[tile]);
  const head = (tile: number, fan: number) =>
    airOf(tile) + (kindOf(tile) === fan ? Math.min(Math.floor(airOf(tile) / 2), FAN_HEAD_UNITS) : 0);
  const passes = (tile: number) => kindOf(tile) !== GasKind.solid && kindOf(tile) !== GasKind.sealed;
  const faces = facesOf(grid, state).filter(({ from, to }) => passes(from) && passes(to));

  for (let substep = 0; substep < SUBSTEPS_PER_TICK; substep++) {
    const outflows = new Float64Array(air.length);
    for (const { flows, at, from, to, fans } of faces) {
      flows[at] = Math.trunc((23 * flows[at] + 6 * (head(from, fans[0]) - head(to, fans[1]))) / 24);
      if (flows[at] !== 0) outflows[flows[at] > 0 ? from : to] += Math.abs(flows[at]);
    }
    for (const { flows, at, from, to } of faces) {
      const source = flows[at] > 0 ? from : to;
      if (outflows[source] > air[source])
        flows[at] = Math.trunc((flows[at] * air[source]) / outflows[source]);
    }
    const give = (tile: number, units: number) => {
      if (kindOf(tile) === GasKind.space) state.airLost += units;
      else air[tile] += units;
    };
    for (const { flows, at, from, to } of faces) {
      give(from, -flows[at]);
      give(to, flows[at]);
    }
    air.forEach((units, tile) => {
      air[tile] = Math.min(units, CEILING_UNITS);
      state.airLost += units - air[tile];
    });
  }
  return state;
}

function facesOf({ width, height }: GasGrid, { flowX, flowY }: GasSnapshot) {
  const tile = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height ? OFF_MAP : y * width + x;
  const across = [GasKind.fanRight, GasKind.fanLeft];
  const down = [GasKind.fanDown, GasKind.fanUp];
  const faces = [];
  for (let y = 0; y <= height; y++) {
    for (let x = 0; x <= width; x++) {
      const to = tile(x, y);
      if (y < height)
        faces.push({ flows: flowX, at: y * (width + 1) + x, from: tile(x - 1, y), to, fans: across });
      if (x < width) faces.push({ flows: flowY, at: y * width + x, from: tile(x, y - 1), to, fans: down });
    }
  }
  return faces;
}

import type { VNode } from 'preact';
import type { AntReport, Vector } from '../../../shared/inspection.ts';
import { useGame } from '../hooks.ts';

const RING_TILES = 0.85;
const LONGEST_ARROW_TILES = 3;
const BARB_TILES = 0.2;

export interface Influence {
  label: string;
  colour: string;
  vector: Vector;
  strength: number;
}

export function steeringOf({ heading, target, steering }: AntReport): Influence[] {
  const influences: [string, string, Vector | undefined][] = [
    ['Heading', '#ffffff', heading],
    ['Goal in sight', '#8ce99a', target],
    ['Trail’s direction', '#ffb84d', steering.trail],
    ['Trail’s pull', '#ff8fb8', steering.pull],
    ['Crowding', '#b9a3ff', steering.crowding],
    ['Thin air', '#74a9ff', steering.thinAir],
    ['Wind', '#5fe3ee', steering.wind],
  ];
  return influences.map(([label, colour, vector = { x: 0, y: 0 }]) => ({
    label,
    colour,
    vector,
    strength: Math.hypot(vector.x, vector.y),
  }));
}

/** A ring round the followed ant, with an arrow for each thing that steers it. */
export function Steering(): VNode | null {
  const { attention } = useGame();
  const ant = attention.antReport.value;
  const place = ant && attention.quarryPlace.value;
  if (!place) return null;
  return (
    <g class="steering" transform={`translate(${place.x} ${place.y})`}>
      <circle r={RING_TILES} />
      {steeringOf(ant).map(
        (influence) => influence.strength > 0 && <Arrow key={influence.label} {...influence} />,
      )}
    </g>
  );
}

function Arrow({ colour, vector, strength }: Influence): VNode {
  // Their units differ, so length only ranks them: a strength of 1 is half the longest.
  const length = (LONGEST_ARROW_TILES * strength) / (strength + 1);
  const barbs = `m${-BARB_TILES} ${-BARB_TILES}l${BARB_TILES} ${BARB_TILES}l${-BARB_TILES} ${BARB_TILES}`;
  const degrees = (Math.atan2(vector.y, vector.x) * 180) / Math.PI;
  return <path d={`M${RING_TILES} 0h${length}${barbs}`} stroke={colour} transform={`rotate(${degrees})`} />;
}

import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { brushOffsets } from '../../../shared/shapes.ts';
import { useGame } from '../hooks.ts';

const CROSSHAIR_PIXELS = 14;

/** The edges between the tiles that a brush covers and those that it does not. */
function outlineOf(size: number): string {
  const offsets = brushOffsets(size);
  const covered = new Set(offsets.map(String));
  const edge = (x: number, y: number, path: string): string => (covered.has(`${x},${y}`) ? '' : path);
  return offsets
    .flatMap(([x, y]) => [
      edge(x, y - 1, `M${x} ${y}h1`),
      edge(x, y + 1, `M${x} ${y + 1}h1`),
      edge(x - 1, y, `M${x} ${y}v1`),
      edge(x + 1, y, `M${x + 1} ${y}v1`),
    ])
    .join('');
}

export function BrushOutline(): VNode | null {
  const { attention, toolbox } = useGame();
  const size = attention.pressed.value ? 1 : toolbox.reach.value;
  const outline = useMemo(() => outlineOf(size), [size]);
  const place = attention.pressed.value ?? attention.pointer.value;
  if (!place) return null;
  const arm = CROSSHAIR_PIXELS / attention.view.value.pixelsPerTile;
  const crosshair = `M${0.5 - size / 2 - arm} .5h${arm}m${size} 0h${arm}M.5 ${0.5 - size / 2 - arm}v${arm}m0 ${size}v${arm}`;
  const middle = size % 2 === 0 ? 0.5 : 0;
  return (
    <g class="brush" transform={`translate(${Math.floor(place.x)} ${Math.floor(place.y)})`}>
      <path class="shadow" d={outline} />
      <path d={outline} />
      {attention.aim.value === 'middle' && (
        <path d={crosshair} transform={`translate(${middle} ${middle})`} />
      )}
    </g>
  );
}

export function DraftOutline(): VNode | null {
  const draft = useGame().toolbox.draft.value;
  if (!draft) return null;
  if (draft.kind === 'rect')
    return <rect class="draft" x={draft.x} y={draft.y} width={draft.width} height={draft.height} />;
  const middle = draft.size % 2 === 0 ? 1 : 0.5;
  const path = draft.points.map(([x, y]) => `${x + middle} ${y + middle}`).join('L');
  return <path class="draft-stroke" d={`M${path}h0`} stroke-width={draft.size} />;
}

import type { ComponentChildren, VNode } from 'preact';
import type { Place } from '../../model/camera.ts';
import { cssColour } from '../wording.ts';

interface MarkProps {
  kind: string;
  /** With a size, in tiles, if the kind has one. */
  at: Place & { width?: number; height?: number };
  colour?: number;
  children?: ComponentChildren;
}

/** Something pinned to a place on the map. Its `kind` is its style. */
export function Mark({ kind, at, colour, children }: MarkProps): VNode {
  const player = colour === undefined ? undefined : cssColour(colour);
  return (
    <div
      class={`mark ${kind}`}
      style={{ '--x': at.x, '--y': at.y, '--width': at.width, '--height': at.height, '--player': player }}
    >
      {children}
    </div>
  );
}

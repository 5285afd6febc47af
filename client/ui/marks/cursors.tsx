import { MousePointer2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Player } from '../../../shared/wire/state.ts';
import type { Game } from '../../net/game.ts';
import { useGame, usePolled, useWatch } from '../hooks.ts';
import { Mark } from './mark.tsx';

/** A whole class's names would hide the world, so only the nearest are shown. */
const NAMES_SHOWN = 8;
const RENAME_MS = 1000;

/** Made once, so that Preact skips it when a cursor moves. */
const POINTER = <MousePointer2 />;

/** The pointing players who are furthest from where this one is pointing or looking. */
function unnamedIn({ world, attention }: Game): Set<string> {
  const from = attention.pointer.value ?? world.camera;
  const distance = ({ x, y }: Player): number => Math.hypot(x - from.x, y - from.y);
  const pointing = [...world.state.players.entries()].filter(
    ([id, { brush }]) => brush > 0 && id !== world.sessionId,
  );
  pointing.sort(([, a], [, b]) => distance(a) - distance(b));
  return new Set(pointing.slice(NAMES_SHOWN).map(([id]) => id));
}

export function Cursors(): VNode {
  const game = useGame();
  const others = useWatch(({ players }) => [...players.keys()].filter((id) => id !== game.world.sessionId));
  const unnamed = usePolled(() => unnamedIn(game), RENAME_MS);
  return (
    <>
      {others.map((id) => (
        <Cursor key={id} sessionId={id} named={!unnamed?.has(id)} />
      ))}
    </>
  );
}

function Cursor({ sessionId, named }: { sessionId: string; named: boolean }): VNode | null {
  const cursor = useWatch(({ players }) => {
    const player = players.get(sessionId);
    if (!player?.brush) return undefined;
    const { x, y, brush: width, name, colour } = player;
    return { x, y, width, name, colour };
  });
  if (!cursor) return null;
  return (
    <Mark kind="cursor" at={cursor} colour={cursor.colour}>
      {POINTER}
      {named && <bdi class="tag">{cursor.name}</bdi>}
    </Mark>
  );
}

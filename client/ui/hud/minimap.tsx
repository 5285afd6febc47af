import type { VNode } from 'preact';
import type { Place } from '../../model/camera.ts';
import { useGame, usePolled } from '../hooks.ts';
import { MapPicture } from '../kit/pictures.tsx';
import { cssColour } from '../wording.ts';

const REDRAW_MS = 400;

export function Minimap(): VNode {
  const { world, attention } = useGame();
  const { width, height, terrain } = world.mirror;
  const revision = usePolled(() => terrain.revision, REDRAW_MS);
  const travel = (event: PointerEvent & { currentTarget: SVGSVGElement }): void => {
    if (event.buttons === 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const toMap = event.currentTarget.getScreenCTM()!.inverse();
    attention.goTo(new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap));
  };
  return (
    <div class="minimap">
      <MapPicture tiles={terrain.planes.tiles} width={width} revision={revision} />
      <svg
        viewBox={`0 0 ${width} ${height}`}
        role="img"
        aria-label="Minimap"
        onPointerDown={travel}
        onPointerMove={travel}
      >
        <Dots />
        <ViewFrame />
      </svg>
    </div>
  );
}

function ViewFrame(): VNode {
  const { x, y, width, height } = useGame().attention.view.value;
  return <rect {...{ x, y, width, height }} />;
}

function Dots(): VNode {
  const { world, connection } = useGame();
  const dot = ({ x, y }: Place, colour: number, kind?: string): VNode => (
    <path class={kind} d={`M${x} ${y}h0`} stroke={cssColour(colour)} />
  );
  const others = usePolled(
    () =>
      [...world.state.players.values()]
        .filter((player) => player !== world.me)
        .map((player) => dot(player, player.colour)),
    REDRAW_MS,
  );
  return (
    <>
      {others}
      {connection.inbox.pings.value.map((ping) => dot(ping, ping.by.colour, 'pinged'))}
    </>
  );
}

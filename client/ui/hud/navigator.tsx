import { Gauge, Maximize, Minus, Plus, Volume2, VolumeX } from 'lucide-preact';
import type { VNode } from 'preact';
import { ZOOM_A_PRESS } from '../../model/attention.ts';
import { useGame } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';
import { Minimap } from './minimap.tsx';

/** The corner with the minimap, and the buttons that change the view. */
export function Navigator(): VNode {
  const { attention, preferences } = useGame();
  const { pressure, muted } = preferences;
  return (
    <section class="glass navigator" aria-label="Map">
      <Minimap />
      <div class="map-buttons">
        <IconButton
          icon={Gauge}
          label="Pressure overlay"
          shortcut="pressure"
          pressed={pressure.value}
          onClick={() => (pressure.value = !pressure.value)}
        />
        <IconButton
          icon={muted.value ? VolumeX : Volume2}
          label={muted.value ? 'Unmute' : 'Mute'}
          shortcut="mute"
          onClick={() => (muted.value = !muted.value)}
        />
        <IconButton
          icon={Minus}
          label="Zoom out"
          shortcut="zoomOut"
          onClick={() => attention.zoomBy(1 / ZOOM_A_PRESS)}
        />
        <IconButton
          icon={Plus}
          label="Zoom in"
          shortcut="zoomIn"
          onClick={() => attention.zoomBy(ZOOM_A_PRESS)}
        />
        <IconButton
          icon={Maximize}
          label="Whole station"
          shortcut="wholeMap"
          onClick={() => attention.showWholeMap()}
        />
      </div>
    </section>
  );
}

import type { VNode } from 'preact';
import { QUALITIES } from '../../model/preferences.ts';
import { useGame } from '../hooks.ts';
import { bound, Choice, Switch } from '../kit/fields.tsx';
import { Drawer, Section } from '../kit/frames.tsx';

export function ViewPanel(): VNode {
  const { preferences, attention } = useGame();
  const { quality, activeQuality, muted } = preferences;
  return (
    <Drawer title="View">
      <Section title="Show">
        <Switch label="Pressure and wind" {...bound(preferences.pressure)} />
        <Switch label="Colour-blind palette" {...bound(preferences.colourBlind)} />
        <Switch label="Food trail" note="Amber. It leads to food." {...bound(preferences.foodTrail)} />
        <Switch label="Home trail" note="Cyan. It leads to the nest." {...bound(preferences.homeTrail)} />
        <Switch label="Probes" {...bound(preferences.probes)} />
        <Switch label="Other players’ cursors" {...bound(preferences.cursors)} />
      </Section>
      <Section title="Comfort">
        <Switch label="Sound" value={!muted.value} onChange={(on) => (muted.value = !on)} />
        <Switch
          label="Reduced motion"
          note="No shake and no flashes."
          {...bound(preferences.reducedMotion)}
        />
      </Section>
      <Section title="Quality">
        <Choice label="Quality" options={QUALITIES} {...bound(quality)} />
        {activeQuality.value !== quality.value && (
          <small>Lowered to {activeQuality.value} while frames run long.</small>
        )}
        <Switch label="Performance figures" {...bound(attention.showsPerformance)} />
      </Section>
    </Drawer>
  );
}

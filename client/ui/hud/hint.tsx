import { Lightbulb, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { COMMONS_ID } from '../../../shared/api.ts';
import { useGame, useWatch } from '../hooks.ts';
import { Banner } from '../kit/banner.tsx';
import { IconButton } from '../kit/buttons.tsx';

/** Not all that a scenario suggests is an edit, so the page cannot always tell that it has been done. */
const SCENARIO_HINT_MS = 25_000;

/** The first thing to try: what the world's scenario suggests, or else a breach. */
export function Hint(): VNode {
  const { worldId } = useGame().connection;
  const description = useWatch((state) => state.description);
  return description && worldId !== COMMONS_ID ? <ScenarioHint text={description} /> : <BreachHint />;
}

function HintBanner({ text, onDismiss }: { text: string; onDismiss: () => void }): VNode {
  return (
    <Banner icon={Lightbulb} tone="hint">
      <p dir="auto">{text}</p>
      <IconButton icon={X} label="Dismiss the hint" onClick={onDismiss} />
    </Banner>
  );
}

function ScenarioHint({ text }: { text: string }): VNode | null {
  const { world } = useGame();
  const [dismissed, setDismissed] = useState(false);
  useEffect(() => void setTimeout(() => setDismissed(true), SCENARIO_HINT_MS), []);
  const hasBuilt = useWatch(() => world.me?.canUndo || world.me?.canRedo);
  return dismissed || hasBuilt ? null : <HintBanner text={text} onDismiss={() => setDismissed(true)} />;
}

function BreachHint(): VNode | null {
  const { connection, preferences, world, toolbox } = useGame();
  const dismiss = (): void => void (preferences.firstHint.value = false);
  const breached = connection.inbox.feed.value.some(
    (entry) => entry.kind === 'breach' && entry.by.some(({ person }) => person === world.me?.person),
  );
  useEffect(() => (breached ? dismiss() : undefined), [breached]);
  if (!preferences.firstHint.value || !world.mayBuild.value) return null;
  if (toolbox.tool.value.id === 'remove')
    return <HintBanner text="Drag across the hull to breach it" onDismiss={dismiss} />;
  const withMouse = matchMedia('(pointer: fine)').matches;
  const text = withMouse
    ? 'Right-drag across the hull to breach it'
    : 'Take the eraser, and drag across the hull';
  return <HintBanner text={text} onDismiss={dismiss} />;
}

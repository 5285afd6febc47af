import { signal } from '@preact/signals';
import { Dices, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Attention } from '../../model/attention.ts';
import { listScenarios, openNewWorld, type WorldSource } from '../../net/api.ts';
import { useLoaded, useTask } from '../hooks.ts';
import { Button, IconButton } from '../kit/buttons.tsx';
import { Section, Trouble } from '../kit/frames.tsx';
import { MapCard } from './map-card.tsx';

/** Short enough to read out to a class. */
const FRESH_SEEDS = 1_000_000;

const droppedFile = signal<File | undefined>();
const freshSeed = (): string => String(Math.floor(Math.random() * FRESH_SEEDS));

/** A file dropped anywhere on the page becomes a world. Returns what stops that. */
export function acceptDroppedFiles(attention: Attention): () => void {
  const listening = new AbortController();
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    droppedFile.value = event.dataTransfer.files[0];
    attention.panel.value = 'worlds';
  };
  addEventListener('dragover', onDrag, listening);
  addEventListener('drop', onDrag, listening);
  return () => listening.abort();
}

export function NewWorld(): VNode {
  const scenarios = useLoaded(listScenarios);
  const creation = useTask();
  const [seed, setSeed] = useState(freshSeed);
  const picker = useRef<HTMLInputElement>(null);
  const progress = useRef<HTMLDivElement>(null);
  const create = (source: WorldSource): void =>
    creation.run(() => openNewWorld(source, seed ? Number(seed) : undefined));
  useEffect(() => {
    if (droppedFile.value) create(droppedFile.value);
    droppedFile.value = undefined;
  }, [droppedFile.value]);
  useEffect(() => {
    if (creation.busy || creation.trouble) progress.current!.scrollIntoView({ block: 'nearest' });
  }, [creation.busy, creation.trouble]);
  return (
    <Section title="Start a world of your own">
      <div class="row wrap">
        <label class="row seed">
          Seed
          <input
            inputMode="numeric"
            maxLength={10}
            value={seed}
            onInput={({ currentTarget: box }) => setSeed((box.value = box.value.replace(/\D/g, '')))}
          />
        </label>
        <IconButton icon={Dices} label="Another seed" onClick={() => setSeed(freshSeed())} />
        <Button icon={Upload} disabled={creation.busy} onClick={() => picker.current!.click()}>
          Open a file
        </Button>
        <small class="wide-only">
          or drop one on the page. A new world is unlisted, and you are its host.
        </small>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: input }) => {
            droppedFile.value = input.files?.[0];
            // So that a file can be chosen again once its error is mended.
            input.value = '';
          }}
        />
      </div>
      <div ref={progress}>
        {creation.busy && <p role="status">Building the world…</p>}
        <Trouble text={creation.trouble ?? scenarios.trouble} />
      </div>
      <div class="map-cards">
        {scenarios.result?.map(({ id, name, description, thumbnail }) => (
          <button
            key={id}
            type="button"
            class="map-card"
            disabled={creation.busy}
            onClick={() => create({ scenario: id })}
          >
            <MapCard {...{ name, thumbnail }}>{description}</MapCard>
          </button>
        ))}
      </div>
    </Section>
  );
}

import type { VNode } from 'preact';
import { COMMONS_ID, linkTo, type WorldListing } from '../../../shared/api.ts';
import { FEATURES } from '../../../shared/features.ts';
import { knownWorlds, recall } from '../../model/memory.ts';
import { listPublicWorlds, listWorlds } from '../../net/api.ts';
import { isOff } from '../../net/server-settings.ts';
import { useGame, useLoaded } from '../hooks.ts';
import { Modal, Section, Trouble } from '../kit/frames.tsx';
import { counted } from '../wording.ts';
import { CodeEntry } from './code-entry.tsx';
import { MapCard } from './map-card.tsx';
import { NewWorld } from './new-world.tsx';
import { ThisWorld } from './this-world.tsx';

const MY_WORLDS_LISTED = 48;

function listMyWorlds(): Promise<WorldListing[]> {
  const ids = knownWorlds().map(({ id }) => id);
  return listWorlds(ids.filter((id) => id !== COMMONS_ID).slice(0, MY_WORLDS_LISTED));
}

export function WorldBrowser(): VNode {
  return (
    <Modal title="Worlds">
      <div class="worlds-top">
        <ThisWorld />
        <Section title="Given a code?">
          <CodeEntry />
        </Section>
      </div>
      <div class="world-lists">
        <WorldList title="Public worlds" load={listPublicWorlds} />
        <WorldList title="My worlds" load={listMyWorlds} />
      </div>
      {isOff('creation') ? <p class="muted">{FEATURES.creation}</p> : <NewWorld />}
    </Modal>
  );
}

function WorldList({ title, load }: { title: string; load: () => Promise<WorldListing[]> }): VNode | null {
  const { worldId } = useGame().connection;
  const { result: worlds = [], trouble } = useLoaded(load);
  if (worlds.length === 0 && !trouble) return null;
  return (
    <Section title={title}>
      <Trouble text={trouble} />
      <div class="map-cards">
        {worlds.map(({ id, name, thumbnail, players, ants }) => (
          <a key={id} class="map-card" href={linkTo(id)} aria-current={id === worldId}>
            <MapCard {...{ name, thumbnail }}>
              {counted(players, 'player')} · {counted(ants, 'ant')}
              {recall(`world.${id}`)?.pass?.role === 'host' && <span class="chip">Host</span>}
            </MapCard>
          </a>
        ))}
      </div>
    </Section>
  );
}

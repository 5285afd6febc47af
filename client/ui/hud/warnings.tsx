import { TriangleAlert, WifiOff, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asSentence } from '../../model/inbox.ts';
import { useGame, useWatch } from '../hooks.ts';
import { Banner } from '../kit/banner.tsx';
import { IconButton } from '../kit/buttons.tsx';

/** What is wrong with the line or the world. */
export function Warnings(): VNode {
  return (
    <>
      <LostConnection />
      <PresentTrouble />
      <PastTrouble />
    </>
  );
}

function LostConnection(): VNode | null {
  const status = useGame().connection.status.value;
  if (status.kind !== 'lost') return null;
  return (
    <Banner icon={WifiOff} tone="trouble">
      <p>
        <b>Connection lost.</b> {status.cause && asSentence(status.cause)} Trying again…
      </p>
    </Banner>
  );
}

/** Such as a full disk. It stays for as long as it is true. */
function PresentTrouble(): VNode | null {
  const warning = useWatch((state) => state.warning);
  if (!warning) return null;
  return (
    <Banner icon={TriangleAlert} tone="trouble">
      <p>{asSentence(warning)}</p>
    </Banner>
  );
}

/** Such as a damaged save, which is found before anybody has joined. */
function PastTrouble(): VNode | null {
  const { feed } = useGame().connection.inbox;
  const [dismissed, setDismissed] = useState('');
  const text = feed.value
    .flatMap((entry) => (entry.kind === 'note' && entry.isWarning ? entry.text : []))
    .join(' ');
  if (!text || text === dismissed) return null;
  return (
    <Banner icon={TriangleAlert} tone="trouble">
      <p>{text}</p>
      <IconButton icon={X} label="Dismiss the warning" onClick={() => setDismissed(text)} />
    </Banner>
  );
}

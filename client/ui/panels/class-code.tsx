import { Globe, KeyRound } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Links } from '../../../shared/api.ts';
import { useGame, usePolled } from '../hooks.ts';
import { Button } from '../kit/buttons.tsx';
import { Modal, Section } from '../kit/frames.tsx';
import { QrCode } from '../kit/qr-code.tsx';
import { clockTime } from '../wording.ts';

const VERBS = { builder: 'build', watcher: 'watch' } as const;

interface Shown {
  code: string;
  endsAtMs: number;
  verb: 'build' | 'watch';
}

export function ClassCode({ links, address }: { links: Links; address: string }): VNode {
  const { connection } = useGame();
  const [shown, setShown] = useState<Shown>();
  const show = (role: keyof typeof VERBS): void =>
    connection.ask('inviteCode', { role }, ({ code, secondsLeft }) =>
      setShown({ code, endsAtMs: Date.now() + secondsLeft * 1000, verb: VERBS[role] }),
    );
  return (
    <Section title="A code for a class">
      <div class="row">
        {(['builder', 'watcher'] as const).map((role) => (
          <Button key={role} icon={KeyRound} onClick={() => show(role)}>
            Code to {VERBS[role]}
          </Button>
        ))}
      </div>
      {shown && (
        <Modal title={`Join to ${shown.verb}`} onClose={() => setShown(undefined)}>
          <Poster {...shown} address={address} link={new URL(links[shown.verb]!, address).href} />
        </Modal>
      )}
    </Section>
  );
}

/** Large enough to be read, and scanned, from the back of a room. */
function Poster({ code, endsAtMs, address, link }: Shown & { address: string; link: string }): VNode {
  const { roster } = useGame();
  const secondsUntilEnd = (): number => (endsAtMs - Date.now()) / 1000;
  const secondsLeft = usePolled(secondsUntilEnd, 1000) ?? secondsUntilEnd();
  return (
    <div class="poster">
      <div>
        <p>Open</p>
        <b>{address.replace(/^http:\/\/|\/$/g, '')}</b>
        <p>
          choose <Globe /> Worlds, and type
        </p>
        <output aria-label="Class code">{secondsLeft > 0 ? code : '––––––'}</output>
        <p class="muted">
          {secondsLeft > 0
            ? `The code works for another ${clockTime(secondsLeft)}.`
            : 'The code has run out.'}{' '}
          Here now: {roster.present.value.length}
        </p>
      </div>
      <QrCode text={link} />
    </div>
  );
}

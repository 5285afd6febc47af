import { KeyRound } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useGame, usePolled } from '../hooks.ts';
import { Button } from '../kit/buttons.tsx';
import { Section } from '../kit/frames.tsx';
import { clockTime } from '../wording.ts';

const VERBS = { builder: 'build', watcher: 'watch' } as const;

export function ClassCode({ address }: { address: string }): VNode {
  const { connection } = useGame();
  const [shown, setShown] = useState<{ code: string; endsAtMs: number; verb: string }>();
  const secondsLeft = usePolled(() => (shown ? (shown.endsAtMs - Date.now()) / 1000 : 0), 1000, [shown]) ?? 0;
  const show = (role: keyof typeof VERBS): void =>
    connection.ask('inviteCode', { role }, ({ code, secondsLeft: life }) =>
      setShown({ code, endsAtMs: Date.now() + life * 1000, verb: VERBS[role] }),
    );
  return (
    <Section title="A code for a class">
      {shown && secondsLeft > 0 && (
        <div class="section inset class-code" ref={scrollIntoView}>
          <p>
            Open <b>{address.replace(/^http:\/\/|\/$/g, '')}</b>, choose <b>Worlds</b>, and type
          </p>
          <output aria-label="Class code">{shown.code}</output>
          <small>
            It lets people in to {shown.verb}, for another {clockTime(secondsLeft)}.
          </small>
        </div>
      )}
      <div class="row">
        {(['builder', 'watcher'] as const).map((role) => (
          <Button key={role} icon={KeyRound} onClick={() => show(role)}>
            Code to {VERBS[role]}
          </Button>
        ))}
      </div>
    </Section>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

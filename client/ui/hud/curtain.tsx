import { Globe, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { asSentence } from '../../model/inbox.ts';
import type { Status } from '../../net/connection.ts';
import { Button, LinkButton } from '../kit/buttons.tsx';
import logo from '../logo.svg?no-inline';

function wordsFor(status: Status): string {
  if (status.kind === 'ended') return asSentence(status.cause);
  if (status.kind !== 'lost') return 'Docking…';
  return `${asSentence(status.cause ?? 'The server cannot be reached')} Trying again…`;
}

/** Stands in for the game before it starts, and after it has ended. */
export function Curtain({ status }: { status: Status }): VNode {
  const ended = status.kind === 'ended';
  return (
    <div class="curtain" data-waiting={!ended}>
      <img src={logo} alt="" />
      <h1>Antmosphere</h1>
      <p role={ended ? 'alert' : 'status'}>{wordsFor(status)}</p>
      {ended && (
        <div class="row">
          <Button
            icon={RefreshCw}
            tone={status.remedy === 'reload' ? 'accent' : undefined}
            onClick={() => location.reload()}
          >
            Reload
          </Button>
          {status.remedy === 'leave' && location.search && (
            <LinkButton icon={Globe} href=".">
              Go to the commons
            </LinkButton>
          )}
        </div>
      )}
    </div>
  );
}

import { Copy, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { COMMONS_ID, type Links } from '../../../shared/api.ts';
import { reachableAddresses } from '../../model/addresses.ts';
import { describeServer } from '../../net/api.ts';
import { adoptHostLink } from '../../net/membership.ts';
import { useGame, useLoaded } from '../hooks.ts';
import { Button, CarefulButton } from '../kit/buttons.tsx';
import { Choice } from '../kit/fields.tsx';
import { Drawer, Section, Trouble } from '../kit/frames.tsx';
import { QrCode } from '../kit/qr-code.tsx';
import { CodeEntry } from '../worlds/code-entry.tsx';
import { ClassCode } from './class-code.tsx';

type Purpose = keyof Links;

const PURPOSES: Record<Purpose, string> = {
  watch: 'Whoever opens it can look around, but not build.',
  build: 'Whoever opens it can build and breach.',
  host: 'Whoever opens it has full control. Keep it for your own devices.',
};

export function InvitePanel(): VNode {
  const { connection, world } = useGame();
  const [links, setLinks] = useState<Links>();
  const { result: server, trouble } = useLoaded(describeServer);
  const [chosenAddress, setChosenAddress] = useState<string>();
  const role = world.role.value;
  useEffect(() => connection.ask('links', {}, setLinks), [role]);
  const addresses = reachableAddresses(new URL(location.href), server?.addresses ?? []);
  const address = chosenAddress ?? addresses[0] ?? new URL('.', location.href).href;
  return (
    <Drawer title="Invite">
      <Trouble text={trouble} />
      {server && addresses.length === 0 && <LoopbackNote />}
      {server && links && <Invitation {...{ links, setLinks, address }} scannable={addresses.length > 0} />}
      {addresses.length > 1 && (
        <label class="field">
          <span>This server’s address on your friends’ network</span>
          <select value={address} onChange={(event) => setChosenAddress(event.currentTarget.value)}>
            {addresses.map((option) => (
              <option key={option}>{option}</option>
            ))}
          </select>
        </label>
      )}
      {links?.host && <ClassCode {...{ links, address }} />}
      <Section title="Given a code?">
        <CodeEntry />
      </Section>
    </Drawer>
  );
}

function LoopbackNote(): VNode {
  return (
    <div class="section inset">
      <p>
        <b>Nobody else can join yet.</b> The server listens on this computer only. To let others on your
        network in, start it again with:
      </p>
      <code>npm start -- --host 0.0.0.0</code>
    </div>
  );
}

interface InvitationProps {
  links: Links;
  setLinks: (links: Links) => void;
  address: string;
  scannable: boolean;
}

function Invitation({ links, setLinks, address, scannable }: InvitationProps): VNode {
  const { connection } = useGame();
  const [wanted, setWanted] = useState<Purpose>('build');
  // Everybody builds in the commons, so it has no link that only watches.
  const open = connection.worldId === COMMONS_ID;
  const purposes = (Object.keys(PURPOSES) as Purpose[]).filter(
    (key) => links[key] && !(open && key === 'watch' && links.build),
  );
  const purpose = purposes.includes(wanted) ? wanted : purposes[0];
  const link = new URL(links[purpose]!, address).href;
  const replace = (): void =>
    connection.ask('replaceLink', { role: purpose === 'host' ? 'host' : 'builder' }, (fresh) => {
      adoptHostLink(connection, fresh);
      setLinks(fresh);
    });
  return (
    <div class="section">
      {purposes.length > 1 && (
        <Choice label="Link to" options={purposes} value={purpose} onChange={setWanted} />
      )}
      <small>{PURPOSES[purpose]}</small>
      <CopyField link={link} />
      {scannable && <QrCode text={link} />}
      {links.host && (purpose === 'host' || (purpose === 'build' && !open)) && (
        <CarefulButton
          key={purpose}
          icon={RefreshCw}
          question="The old link will stop working. Replace it?"
          onClick={replace}
        >
          Replace this link
        </CarefulButton>
      )}
    </div>
  );
}

function CopyField({ link }: { link: string }): VNode {
  const { inbox } = useGame().connection;
  const box = useRef<HTMLInputElement>(null);
  const copy = (): void => {
    box.current!.select();
    // `navigator.clipboard` is missing on plain HTTP, which is how a LAN is served.
    if (document.execCommand('copy')) inbox.say('The link is copied', 'done');
  };
  return (
    <div class="row">
      <input
        ref={box}
        aria-label="Link"
        readOnly
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Button icon={Copy} tone="accent" onClick={copy}>
        Copy
      </Button>
    </div>
  );
}

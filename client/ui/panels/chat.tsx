import { Send } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { FEATURES } from '../../../shared/features.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { isOff } from '../../net/server-settings.ts';
import { FeedLine } from '../hud/feed.tsx';
import { useGame, useWatch } from '../hooks.ts';
import { IconButton } from '../kit/buttons.tsx';
import { Choice } from '../kit/fields.tsx';
import { Drawer } from '../kit/frames.tsx';

const FILTERS = ['everything', 'messages', 'breaches'] as const;

export function ChatPanel(): VNode {
  const { feed, lastRead } = useGame().connection.inbox;
  const latest = feed.value.at(-1)?.id ?? -1;
  useLayoutEffect(() => void (lastRead.value = latest), [latest]);
  const [shown, setShown] = useState<(typeof FILTERS)[number]>('everything');
  const entries = feed.value.filter(
    ({ kind }) => shown === 'everything' || (kind === 'breach') === (shown === 'breaches'),
  );
  return (
    <Drawer title="Chat">
      <Choice label="Show" options={FILTERS} value={shown} onChange={setShown} />
      <div class="chat-log" role="log" aria-label="Messages" tabIndex={0}>
        <div>
          {entries.length === 0 && <p class="muted">Nothing yet.</p>}
          {entries.map((entry) => (
            <FeedLine key={entry.id} entry={entry} />
          ))}
        </div>
      </div>
      {isOff('chat') ? <p class="muted">{FEATURES.chat}</p> : <Composer />}
    </Drawer>
  );
}

function Composer(): VNode {
  const { connection, world } = useGame();
  const { muted, name } = useWatch(() => ({ muted: world.me?.muted, name: world.me?.name }));
  const [text, setText] = useState('');
  const send = async (): Promise<void> => {
    setText('');
    const reply = await connection.request('chat', { text });
    if (!('refused' in reply)) return;
    connection.inbox.say(reply.refused);
    setText((typedSince) => typedSince || text);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    if (text.trim()) void send();
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        aria-label="Message"
        placeholder={muted ? 'The host has muted you' : `Say something as ${name}`}
        dir="auto"
        autocomplete="off"
        enterkeyhint="send"
        autofocus
        disabled={muted}
        maxLength={LIMITS.chatLength}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <IconButton icon={Send} label="Send" tone="accent" disabled={muted} />
    </form>
  );
}

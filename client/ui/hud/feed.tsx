import type { VNode } from 'preact';
import type { FeedEntry } from '../../../shared/replies.ts';
import { latestOfEachKind } from '../../model/inbox.ts';
import { useGame } from '../hooks.ts';
import { keepFocus } from '../kit/buttons.tsx';
import { Name } from '../kit/pictures.tsx';
import { counted } from '../wording.ts';

const TICKER_LINES_OF_A_KIND = 2;
const BREACHERS_NAMED = 3;

export function FeedLine({ entry }: { entry: FeedEntry }): VNode {
  if (entry.kind === 'note') return <p class="muted">{entry.text}</p>;
  if (entry.kind === 'breach') return <Breach entry={entry} />;
  return (
    <p>
      <Name of={entry.by} />: <bdi>{entry.text}</bdi>
    </p>
  );
}

function Breach({ entry }: { entry: FeedEntry & { kind: 'breach' } }): VNode {
  const { attention } = useGame();
  const names = entry.by.slice(0, BREACHERS_NAMED).map((author) => <Name of={author} />);
  if (entry.by.length > BREACHERS_NAMED)
    names.push(<>{counted(entry.by.length - BREACHERS_NAMED, 'other')}</>);
  return (
    <p>
      {names.flatMap((name, i) => [i > 0 && (i < names.length - 1 ? ', ' : ' and '), name])}
      {names.length > 0 ? ' breached the hull at ' : 'The hull was breached at '}
      <button type="button" class="link" onClick={() => attention.goTo(entry)} onMouseDown={keepFocus}>
        {`${Math.floor(entry.x)}, ${Math.floor(entry.y)}`}
      </button>
      : {counted(Math.round(entry.airLost), 'tile')} of air and {counted(entry.antsLost, 'ant')} lost.
    </p>
  );
}

/** The latest lines, which fade away by themselves. Those read in the chat panel do not come again. */
export function Ticker(): VNode {
  const { feed, lastRead, lastAnnounced } = useGame().connection.inbox;
  const seen = Math.max(lastAnnounced.value, lastRead.value);
  const fresh = latestOfEachKind(feed.value, TICKER_LINES_OF_A_KIND).filter(({ id }) => id > seen);
  return (
    <div class="ticker" role="log" aria-label="Latest news">
      {fresh.map((entry) => (
        <div key={entry.id} class="glass" onAnimationEnd={() => (lastAnnounced.value = entry.id)}>
          <FeedLine entry={entry} />
        </div>
      ))}
    </div>
  );
}

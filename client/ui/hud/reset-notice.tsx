import { Download, TimerReset, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { downloadAddress } from '../../net/api.ts';
import { useGame, useWatch } from '../hooks.ts';
import { Banner } from '../kit/banner.tsx';
import { IconButton, LinkButton } from '../kit/buttons.tsx';
import { clockTime } from '../wording.ts';

const COUNTDOWN_SECONDS = 5 * 60;
/** Long enough to read. The hint waits behind it. */
const NOTICE_MS = 10_000;
const DATE = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
});

export function resetDateIn(seconds: number): string {
  // The seconds are rounded up, and a patch may be a little late.
  return `The commons will be reset on ${DATE.format(Date.now() + (seconds + 1) * 1000)}.`;
}

/** Tells a newcomer when the commons is next reset, and everybody as the time draws near. */
export function ResetNotice(): VNode | null {
  const { connection } = useGame();
  const seconds = useWatch((state) => state.secondsToReset);
  const [dismissed, setDismissed] = useState(false);
  useEffect(() => void setTimeout(() => setDismissed(true), NOTICE_MS), []);
  const isNear = seconds <= COUNTDOWN_SECONDS;
  if (seconds === 0 || (dismissed && !isNear)) return null;
  if (!isNear) {
    return (
      <Banner icon={TimerReset}>
        <p>{resetDateIn(seconds)}</p>
        <IconButton icon={X} label="Dismiss the notice" onClick={() => setDismissed(true)} />
      </Banner>
    );
  }
  return (
    <Banner icon={TimerReset} tone="trouble">
      <p>
        {/* A screen reader would otherwise read out every second. */}
        The commons will be reset <b aria-live="off">{seconds > 1 ? `in ${clockTime(seconds)}` : 'now'}</b>.
      </p>
      <LinkButton icon={Download} href={downloadAddress(connection.worldId, 'file')} download>
        Keep a copy
      </LinkButton>
    </Banner>
  );
}

import { Check, Info, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Toast } from '../../model/inbox.ts';
import { useGame } from '../hooks.ts';
import { Banner } from '../kit/banner.tsx';

const SHOWN_MS = 6000;
const ICONS = { trouble: TriangleAlert, done: Check, note: Info };

export function Toasts(): VNode {
  const { toasts } = useGame().connection.inbox;
  return (
    <>
      {toasts.value.map((toast) => (
        <BriefBanner key={toast.text} toast={toast} />
      ))}
    </>
  );
}

/** Its time runs from when it is shown, since a slow page is told things long before it can show them. */
function BriefBanner({ toast }: { toast: Toast }): VNode {
  const { inbox } = useGame().connection;
  useEffect(() => {
    const timer = setTimeout(() => inbox.dismiss(toast), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);
  return (
    <Banner icon={ICONS[toast.tone]} tone={toast.tone}>
      <p>{toast.text}</p>
    </Banner>
  );
}

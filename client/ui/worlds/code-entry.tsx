import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { openByCode } from '../../net/api.ts';
import { useTask } from '../hooks.ts';
import { Button } from '../kit/buttons.tsx';
import { Trouble } from '../kit/frames.tsx';

export function CodeEntry(): VNode {
  const [code, setCode] = useState('');
  const joining = useTask();
  const submit = (event: Event): void => {
    event.preventDefault();
    joining.run(() => openByCode(code));
  };
  return (
    <>
      <form class="row" onSubmit={submit}>
        <input
          aria-label="Code"
          placeholder="Type the code"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <Button disabled={joining.busy || !code.trim()}>Join</Button>
      </form>
      <Trouble text={joining.trouble} />
    </>
  );
}

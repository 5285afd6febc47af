import { Sparkles } from 'lucide-preact';
import type { VNode } from 'preact';
import { GESTURES, SHORTCUTS, type ShortcutName } from '../../model/shortcuts.ts';
import { Modal, Section } from '../kit/frames.tsx';
import { keysOf } from '../wording.ts';

export function HelpPanel(): VNode {
  return (
    <Modal title="Help">
      <div class="row lead">
        <p>
          Ants follow the amber trail to food and the cyan trail home, and they need air. Walls hold the air
          in, and everybody here can move them.
        </p>
        <a class="button" href="gallery.html" target="_blank">
          <Sparkles />
          Gallery of effects
        </a>
      </div>
      <Section title="Mouse and touch">
        <table>
          <thead>
            <tr>
              <th scope="col">To</th>
              <th scope="col">Mouse</th>
              <th scope="col">Touch</th>
            </tr>
          </thead>
          <tbody>
            {GESTURES.map(({ does, mouse, touch }) => (
              <tr key={does}>
                <th scope="row">{does}</th>
                <td>{mouse}</td>
                <td>{touch}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </Section>
      <Section title="Keys">
        <dl class="keys">
          <KeyRow does="Tools on the bar" keys={['1 to 0']} />
          {(Object.keys(SHORTCUTS) as ShortcutName[]).map((name) => (
            <KeyRow key={name} does={SHORTCUTS[name].does} keys={keysOf(name)} />
          ))}
        </dl>
      </Section>
    </Modal>
  );
}

function KeyRow({ does, keys }: { does: string; keys: string[] }): VNode {
  return (
    <div>
      <dt>{does}</dt>
      <dd>
        {keys.map((key) => (
          <kbd key={key}>{key}</kbd>
        ))}
      </dd>
    </div>
  );
}

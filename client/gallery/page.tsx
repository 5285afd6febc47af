import type { JSX } from 'preact';
import { CLASS_NAMES, CLASSES } from '../particles/budgets.ts';
import { buildRepertoire } from '../particles/effect.ts';
import { EFFECTS } from '../particles/effects.ts';
import { Card } from './card.tsx';
import { GREAT_BREACH } from './sets.ts';
import { playing, Showcase } from './showcase.tsx';

const EVERYTHING = buildRepertoire(EFFECTS);

export function Page(): JSX.Element {
  return (
    <>
      <nav>
        <a href="./">Antmosphere</a>
        <button type="button" onClick={() => (playing.value = !playing.value)}>
          {playing.value ? 'Pause' : 'Play'}
        </button>
      </nav>
      <header>
        <h1>Reading the station</h1>
        <p>Nothing here is only decoration. Every speck tells of something that is really happening.</p>
        <Showcase
          label="Air, leaves and ants stream out of a breach"
          set={GREAT_BREACH}
          repertoire={EVERYTHING}
        />
      </header>
      {CLASS_NAMES.map((className) => (
        <section key={className} class={className}>
          <h2>{CLASSES[className].label}</h2>
          <div class="cards">
            {Object.entries(EFFECTS)
              .filter(([, effect]) => effect.class === className)
              .map(([name, effect]) => (
                <Card key={name} name={name} effect={effect} />
              ))}
          </div>
        </section>
      ))}
      <footer>
        Tuning changes this page alone. To keep a value, write it in that effect’s row in{' '}
        <code>client/particles/effects/</code>.
      </footer>
    </>
  );
}

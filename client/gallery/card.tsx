import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { buildRepertoire, type Effect, type Parameters } from '../particles/effect.ts';
import { EFFECTS } from '../particles/effects.ts';
import { SETS } from './sets.ts';
import { Showcase } from './showcase.tsx';

/** A slider runs from nothing to this many times the value in the table. */
const SLIDER_REACH = 3;
const SLIDER_STEPS_TO_USUAL = 20;

export function Card({ name, effect }: { name: string; effect: Effect }): JSX.Element {
  const [parameters, setParameters] = useState(effect.parameters);
  const repertoire = useMemo(() => {
    const tuned = { ...effect, parameters };
    // Every effect's parts, since one can spawn another's, but only this one's causes.
    return { ...buildRepertoire({ ...EFFECTS, [name]: tuned }), causes: tuned.build(parameters).causes };
  }, [name, effect, parameters]);
  const { set, sky } = effect.showcase;
  return (
    <article id={name}>
      <Showcase label={`The ${name} effect`} set={SETS[set]} sky={sky} repertoire={repertoire} />
      <h3>{name}</h3>
      <p>{effect.meaning}</p>
      <details>
        <summary>Tune</summary>
        {Object.keys(parameters).map((key) => (
          <Control
            key={key}
            name={key}
            usual={effect.parameters[key]}
            value={parameters[key]}
            choices={effect.choices?.[key]}
            onChange={(value) => setParameters({ ...parameters, [key]: value })}
          />
        ))}
      </details>
    </article>
  );
}

type Value = Parameters[string];

interface ControlProps {
  name: string;
  usual: Value;
  value: Value;
  choices?: readonly string[];
  onChange: (value: Value) => void;
}

function Control(props: ControlProps): JSX.Element {
  return (
    <div class="control" role="group" aria-label={props.name}>
      <code>{props.name}</code>
      <Input {...props} />
    </div>
  );
}

function Input({ name, usual, value, choices, onChange }: ControlProps): JSX.Element {
  if (typeof value === 'boolean') {
    return <input type="checkbox" aria-label={name} checked={value} onChange={() => onChange(!value)} />;
  }
  if (typeof value === 'string') {
    return (
      <select aria-label={name} value={value} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
        {choices?.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    );
  }
  if (typeof value === 'number') {
    return (
      <>
        <input
          type="range"
          aria-label={name}
          max={SLIDER_REACH * Number(usual)}
          step={Number((Number(usual) / SLIDER_STEPS_TO_USUAL).toPrecision(4))}
          value={value}
          onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
        />
        <output>{value}</output>
      </>
    );
  }
  return (
    <span>
      {value.map((colour, at) => (
        <input
          key={at}
          type="color"
          aria-label={`${name} ${at + 1}`}
          value={`#${colour.toString(16).padStart(6, '0')}`}
          onChange={({ currentTarget }) =>
            onChange(value.with(at, parseInt(currentTarget.value.slice(1), 16)))
          }
        />
      ))}
    </span>
  );
}

import { createContext } from 'preact';
import { useContext, useEffect, useMemo, useState } from 'preact/hooks';
import { Refusal } from '../../shared/refusal.ts';
import type { WorldState } from '../../shared/wire/state.ts';
import { asSentence } from '../model/inbox.ts';
import type { Game } from '../net/game.ts';

export const GameContext = createContext<Game | undefined>(undefined);

export function useGame(): Game {
  return useContext(GameContext)!;
}

/** Renders again only when what is picked has changed. */
export function useWatch<T>(pick: (state: WorldState) => T, inputs: unknown[] = []): T {
  const { world } = useGame();
  return useMemo(() => world.watch(pick), inputs).value;
}

/** The latest answer of `ask`, which is asked again `ms` after each answer while the tab is shown. */
export function usePolled<T>(ask: () => T | Promise<T>, ms: number, inputs: unknown[] = []): T | undefined {
  const [answer, setAnswer] = useState<T>();
  useEffect(() => {
    let wanted = true;
    void (async () => {
      while (wanted) {
        if (!document.hidden) {
          const latest = await ask();
          if (wanted) setAnswer(latest);
        }
        await new Promise((resolve) => setTimeout(resolve, ms));
      }
    })();
    return () => void (wanted = false);
  }, inputs);
  return answer;
}

export interface Task<T> {
  busy: boolean;
  result?: T;
  /** Why it was refused. */
  trouble?: string;
  run: (work: () => Promise<T>) => void;
}

/** A call to the server's API, with its progress. */
export function useTask<T = void>(): Task<T> {
  const [state, setState] = useState<Omit<Task<T>, 'run'>>({ busy: false });
  const run = (work: () => Promise<T>): void => {
    setState({ busy: true });
    work().then(
      (result) => setState({ busy: false, result }),
      (error: Error) => {
        setState({ busy: false, trouble: asSentence(error.message) });
        if (!(error instanceof Refusal)) throw error;
      },
    );
  };
  return { ...state, run };
}

export function useLoaded<T>(load: () => Promise<T>): Task<T> {
  const task = useTask<T>();
  useEffect(() => task.run(load), []);
  return task;
}

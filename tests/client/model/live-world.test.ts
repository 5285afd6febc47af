import { expect, test } from 'vitest';
import { LiveWorld } from '../../../client/model/live-world.ts';
import { Roster } from '../../../client/model/roster.ts';
import { Player, WorldState } from '../../../shared/wire/state.ts';

function worldWith(...people: string[]) {
  const state = new WorldState({ name: 'Before', width: 8, height: 8 });
  people.forEach((person, i) =>
    state.players.set(`tab ${i}`, new Player({ person, name: person, role: 'builder' })),
  );
  return new LiveWorld(state);
}

test('a watcher of the state hears only of patches that change what it picked', () => {
  const world = worldWith();
  const heard: object[] = [];
  world.watch(({ name }) => ({ name })).subscribe((picked) => heard.push(picked));
  world.receivePatch(world.state.assign({ blastTick: 9 }));
  world.receivePatch(world.state.assign({ name: 'After' }));
  expect(heard).toEqual([{ name: 'Before' }, { name: 'After' }]);
});

test('a person with two tabs is listed once, and has gone only when both have', () => {
  const world = worldWith('bo', 'ada', 'bo');
  const { present, departed } = new Roster(world);
  const listsAfterClosing = (tab: string) => {
    world.state.players.delete(tab);
    world.receivePatch(world.state);
    return [present, departed].map((list) => list.value.map(({ name }) => name));
  };
  expect(present.value).toHaveLength(2);
  expect(listsAfterClosing('tab 2')).toEqual([['ada', 'bo'], []]);
  expect(listsAfterClosing('tab 0')).toEqual([['ada'], ['bo']]);
});

import { expect, test } from 'vitest';
import { Inbox } from '../../../client/model/inbox.ts';

const note = (id: number, text = '') => ({ id, tick: 0, kind: 'note' as const, text });

test('an entry that comes again replaces the old one, in its place', () => {
  const inbox = new Inbox();
  inbox.receiveFeed([note(1, 'leaking'), note(2)]);
  inbox.receiveFeed([note(1, 'empty')]);
  expect(inbox.feed.value).toEqual([note(1, 'empty'), note(2)]);
});

test('the past is not announced, and news is, even after the server has begun its numbers again', () => {
  const inbox = new Inbox();
  const news = () => inbox.feed.value.filter(({ id }) => id > inbox.lastAnnounced.value);
  inbox.startAgain();
  inbox.receiveFeed([note(40), note(41)]);
  expect(news()).toEqual([]);
  inbox.startAgain();
  inbox.receiveFeed([]);
  inbox.receiveFeed([note(1)]);
  expect(news()).toEqual([note(1)]);
});

test('a flood of notes, pings and refusals is not kept, and pushes no chat out', () => {
  const inbox = new Inbox();
  const by = { person: 'p', name: 'P', colour: 0 };
  inbox.receiveFeed([{ id: -1, tick: 0, kind: 'chat', by, text: 'Look!' }]);
  for (let id = 0; id < 500; id++) {
    inbox.receiveFeed([note(id)]);
    inbox.receivePing({ by, x: 0, y: 0 });
    inbox.say('the host has locked building');
  }
  expect([inbox.feed.value.length, inbox.pings.value.length]).toEqual([101, 24]);
  expect(inbox.feed.value[0].kind).toBe('chat');
  expect(inbox.toasts.value).toEqual([{ text: 'The host has locked building.', tone: 'trouble' }]);
});

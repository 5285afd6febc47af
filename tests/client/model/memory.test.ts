import { afterEach, expect, test, vi } from 'vitest';
import { identity, noteVisit, recall } from '../../../client/model/memory.ts';

afterEach(() => vi.unstubAllGlobals());

test('a lesser token never replaces a host’s, and a host’s new one does', () => {
  const items = new Map<string, string>();
  vi.stubGlobal('localStorage', { getItem: items.get.bind(items), setItem: items.set.bind(items) });
  noteVisit('w', { token: 'first', role: 'host' });
  noteVisit('w', { token: 'for builders', role: 'builder' });
  noteVisit('w');
  expect(recall('world.w')?.pass?.token).toBe('first');
  noteVisit('w', { token: 'second', role: 'host' });
  expect(recall('world.w')?.pass?.token).toBe('second');
});

test('a browser that forbids storage still has an identity', () => {
  const forbid = () => {
    throw new DOMException('Access is denied.', 'SecurityError');
  };
  vi.stubGlobal('localStorage', { getItem: forbid, setItem: forbid });
  expect(identity()).toMatch(/^[\da-f]{32}$/);
});

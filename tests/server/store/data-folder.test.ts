import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { claimDataFolder } from '../../../server/store/data-folder.ts';

let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'antmosphere-'))));
afterEach(() => rmSync(folder, { recursive: true }));

describe('the data folder', () => {
  test('has one server at a time, and keeps its key, which only its owner can read', () => {
    const first = claimDataFolder(folder);
    expect(() => claimDataFolder(folder)).toThrow(`Another server is using ${folder}`);
    first.release();
    chmodSync(join(folder, 'server.key'), 0o644);
    const second = claimDataFolder(folder);
    second.release();
    expect(second.serverKey).toEqual(first.serverKey);
    for (const name of readdirSync(folder))
      expect(statSync(join(folder, name)).mode & 0o777, name).toBe(0o600);
  });

  test('a damaged key is not replaced, which would end every link', () => {
    writeFileSync(join(folder, 'server.key'), 'abc');
    expect(() => claimDataFolder(folder)).toThrow(/key in .* is damaged/);
    expect(readFileSync(join(folder, 'server.key'), 'utf8')).toBe('abc');
  });

  test('one that cannot be written to gets one sentence', () => {
    writeFileSync(join(folder, 'file'), '');
    expect(() => claimDataFolder(join(folder, 'file', 'data'))).toThrow(
      /^Cannot keep worlds in .* \(not a directory\): choose another folder with --data\.$/,
    );
  });
});

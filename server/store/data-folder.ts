import { randomBytes } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import Database from 'libsql';
import { Refusal } from '../../shared/refusal.ts';

export const KEY_BYTES = 32;
const OWNER_ONLY = 0o600;

export interface DataFolder {
  databaseFile: string;
  /** Every token is derived from it. */
  serverKey: Uint8Array;
  /** Lets another server have the folder. */
  release(): void;
}

export function databaseIn(folder: string): string {
  return join(folder, 'worlds.db');
}

/** Makes the folder if need be, and takes it for this server alone. */
export function claimDataFolder(folder: string): DataFolder {
  let lock: Database.Database | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
    // An open transaction holds a lock of the system's, which ends with the process, however that ends.
    lock = new Database(ensured(join(folder, 'server.lock')));
    lock.exec('pragma journal_mode = off; begin exclusive');
    if (!existsSync(keyFileIn(folder))) writeServerKey(folder, randomBytes(KEY_BYTES));
    // Copying a folder may have loosened it.
    chmodSync(keyFileIn(folder), OWNER_ONLY);
    const serverKey = serverKeyIn(folder);
    return { databaseFile: ensured(databaseIn(folder)), serverKey, release: () => void lock?.close() };
  } catch (error) {
    lock?.close();
    throw error instanceof Refusal ? error : whyUnusable(folder, error as NodeJS.ErrnoException);
  }
}

/** SQLite would let anyone read a file that it made, and a world's id is enough to watch it. */
function ensured(file: string): string {
  if (existsSync(file)) accessSync(file, constants.W_OK);
  else writeFileSync(file, '', { flag: 'a', mode: OWNER_ONLY });
  return file;
}

function keyFileIn(folder: string): string {
  return join(folder, 'server.key');
}

export function writeServerKey(folder: string, key: Uint8Array): void {
  const file = keyFileIn(folder);
  // Renamed once it is whole, so that a crash cannot leave half a key.
  writeFileSync(`${file}.new`, Buffer.from(key).toString('hex'), { mode: OWNER_ONLY, flush: true });
  renameSync(`${file}.new`, file);
}

export function serverKeyIn(folder: string): Uint8Array {
  const file = keyFileIn(folder);
  if (!existsSync(file))
    throw new Refusal(`${file} is missing, and every link to build or host depends on it.`);
  const key = Buffer.from(readFileSync(file, 'utf8').trim(), 'hex');
  if (key.length !== KEY_BYTES) {
    throw new Refusal(
      `The key in ${file} is damaged: restore it, or delete it and lose every link to build or host.`,
    );
  }
  return key;
}

function whyUnusable(folder: string, { code, errno = 0, message }: NodeJS.ErrnoException): Refusal {
  if (code === 'SQLITE_BUSY') {
    return new Refusal(`Another server is using ${folder}: stop it, or choose another folder with --data.`);
  }
  const cause = getSystemErrorMap().get(errno)?.[1] ?? message;
  return new Refusal(`Cannot keep worlds in ${folder} (${cause}): choose another folder with --data.`);
}

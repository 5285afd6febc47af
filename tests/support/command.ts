import { execFile } from 'node:child_process';
import { BIN } from './server-process.ts';

/** Runs the built command to its end. */
export function antmosphere(args: string[], { env = {}, cwd = process.cwd() } = {}) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, timeout: 100_000 };
    execFile(process.execPath, [BIN, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
  });
}

import { raw, type RequestHandler } from 'express';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';

/** Reads a world file into `request.body`. Together, those being read stay within a budget of memory. */
export function receiveWorldFiles(): RequestHandler {
  const type = 'application/octet-stream';
  // Not inflated, or a body could be larger than it had said.
  const read = raw({ type, limit: LIMITS.worldFileBytes, inflate: false });
  let promisedBytes = 0;
  return (request, response, next) => {
    if (!request.is(type)) return next();
    const bytes = Math.min(Number(request.get('content-length') ?? Infinity), LIMITS.worldFileBytes);
    // No larger than a scenario may be, it is let in regardless: a few slow senders must not stop everyone.
    if (bytes > LIMITS.scenarioBytes && promisedBytes + bytes > LIMITS.uploadingBytes) {
      const megabytes = LIMITS.uploadingBytes / 2 ** 20;
      throw new Refusal(`This server takes ${megabytes} MB of files at a time. Try again in a moment.`, 429);
    }
    promisedBytes += bytes;
    response.once('close', () => (promisedBytes -= bytes));
    read(request, response, next);
  };
}

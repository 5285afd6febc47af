// Calls to the methods of an object that lives on a worker thread.
import { setImmediate } from 'node:timers/promises';
import { parentPort, Worker } from 'node:worker_threads';
import { Refusal } from '../../shared/refusal.ts';

/** About a millisecond of copying. */
const BYTES_BETWEEN_RESTS = 1024 * 1024;

type Methods<Api> = { [Name in keyof Api]: (...args: never[]) => unknown };
type Call = { id: number; method: string; args: unknown[] };
type Failure = { message: string; stack?: string; status?: number; code?: string };
type Answer = { id: number; result?: unknown; failure?: Failure };

/** The typed arrays in a call and in its answer are moved, not copied: their sender is left with empty ones. */
export class Thread<Api extends Methods<Api>> {
  private worker?: Worker;
  private readonly waiting = new Map<number, (answer: Omit<Answer, 'id'>) => void>();
  private lastId = 0;
  private isStopped = false;

  /** `name` is that of a file beside the module `beside`, and of an entry in vite.config.ts. */
  constructor(
    private readonly name: string,
    private readonly workerData?: unknown,
    private readonly beside = import.meta.url,
  ) {
    this.worker = this.start();
  }

  async call<Name extends keyof Api & string>(
    method: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    if (this.isStopped) throw new Refusal('The server is stopping.', 503);
    const id = ++this.lastId;
    (this.worker ??= this.start()).postMessage({ id, method, args } satisfies Call, buffersIn(args));
    const { result, failure } = await new Promise<Omit<Answer, 'id'>>((settle) =>
      this.waiting.set(id, settle),
    );
    if (!failure) return result as Awaited<ReturnType<Api[Name]>>;
    if (failure.status) throw new Refusal(failure.message, failure.status);
    throw Object.assign(new Error(), failure, { thread: this.name });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.worker?.terminate();
  }

  /** A thread that dies fails the calls that were waiting, and the next call starts another. */
  private start(): Worker {
    const worker = startWorker(this.name, this.workerData, this.beside);
    let failure: Failure = { message: `The thread ${this.name} has stopped.` };
    worker.on('message', ({ id, ...answer }: Answer) => {
      this.waiting.get(id)?.(answer);
      this.waiting.delete(id);
    });
    worker.on('error', (error) => (failure = failureOf(error)));
    worker.on('exit', () => {
      this.worker = undefined;
      for (const settle of this.waiting.values()) settle({ failure });
      this.waiting.clear();
    });
    return worker;
  }
}

/** The worker's side. The calls in a lane are answered one at a time, in the order in which they were made. */
export function answerCalls<Api extends Methods<Api>>(
  api: Api | Promise<Api>,
  laneOf: (args: unknown[]) => string = () => '',
): void {
  const started = Promise.resolve(api).catch(() => {});
  const lanes = new Map<string, Promise<unknown>>();
  const answer = async ({ id, method, args }: Call): Promise<void> => {
    try {
      const result = await (await api)[method as keyof Api](...(args as never[]));
      parentPort?.postMessage({ id, result } satisfies Answer, buffersIn(result));
    } catch (error) {
      parentPort?.postMessage({ id, failure: failureOf(error as Error) } satisfies Answer);
    }
  };
  parentPort?.on('message', (call: Call) => {
    const lane = laneOf(call.args);
    const turn = (lanes.get(lane) ?? started).then(async () => {
      await answer(call);
      if (lanes.get(lane) === turn) lanes.delete(lane);
    });
    lanes.set(lane, turn);
  });
}

/** A copy to send of something that never changes, made a little at a time so that ticks go on meanwhile. */
export async function copyGently<T>(value: T): Promise<T> {
  const arrays = new Map<Uint8Array, Uint8Array>();
  let bytesSinceRest = 0;
  for (const array of arraysIn(value)) {
    const copy = new (array.constructor as Uint8ArrayConstructor)(array.length);
    const pieceLength = BYTES_BETWEEN_RESTS / array.BYTES_PER_ELEMENT;
    for (let at = 0; at < array.length; at += pieceLength) {
      const piece = array.subarray(at, at + pieceLength);
      copy.set(piece, at);
      bytesSinceRest += piece.byteLength;
      if (bytesSinceRest >= BYTES_BETWEEN_RESTS) bytesSinceRest = await setImmediate(0);
    }
    arrays.set(array, copy);
  }
  const withCopies = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (ArrayBuffer.isView(part)) return arrays.get(part as Uint8Array);
    if (Array.isArray(part)) return part.map(withCopies);
    return Object.fromEntries(Object.entries(part).map(([key, child]) => [key, withCopies(child)]));
  };
  return withCopies(value) as T;
}

function arraysIn(value: unknown, found: Uint8Array[] = []): Uint8Array[] {
  if (ArrayBuffer.isView(value)) found.push(value as Uint8Array);
  else if (typeof value === 'object' && value !== null)
    for (const child of Object.values(value)) arraysIn(child, found);
  return found;
}

/** A view of part of a buffer may share it with others, and so is copied after all. */
function buffersIn(value: unknown): ArrayBuffer[] {
  const whole = arraysIn(value).filter(({ byteLength, buffer }) => byteLength === buffer.byteLength);
  return [...new Set(whole.map(({ buffer }) => buffer as ArrayBuffer))];
}

function failureOf({ message, stack, status, code }: Failure): Failure {
  return { message, stack, status, code };
}

/** Run from source, a thread needs a TypeScript loader of its own: it inherits neither tsx's nor Vitest's. */
function startWorker(name: string, workerData: unknown, beside: string): Worker {
  const isSource = beside.endsWith('.ts');
  const file = new URL(`${name}${isSource ? '.ts' : '.js'}`, beside);
  if (!isSource) return new Worker(file, { workerData });
  const script = `import('tsx/esm/api').then((tsx) => tsx.register() && import(${JSON.stringify(file)}))`;
  return new Worker(script, { eval: true, execArgv: [], workerData });
}

// The thread that compresses and checks. It is not the database's, so that no edit waits behind a large world.
import { pack, unpack } from './save-format.ts';
import { answerCalls } from './thread.ts';
import { readWorldFile } from './world-file.ts';

const api = { pack, unpack, readWorldFile };
export type CodecApi = typeof api;

answerCalls(api);

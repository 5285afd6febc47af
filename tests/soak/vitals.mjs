// Loaded into the server by the churn soak. Answers each message with what the main thread holds after a collection.
import { getHeapCodeStatistics } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

const megabytes = (bytes) => +(bytes / 2 ** 20).toFixed(2);

if (isMainThread) {
  process.on('message', () => {
    // The second frees the buffers whose owners the first has found dead.
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
    const code = getHeapCodeStatistics();
    const codeBytes = code.code_and_metadata_size + code.bytecode_and_metadata_size;
    process.send({
      dataMB: megabytes(heapUsed - codeBytes),
      codeMB: megabytes(codeBytes),
      buffersMB: megabytes(arrayBuffers),
      rssMB: megabytes(rss),
      handles: process.getActiveResourcesInfo().length,
    });
  });
}

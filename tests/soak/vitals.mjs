// Loaded into the server by the churn soak. Answers each message with what the main thread holds after a collection.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('message', () => {
    globalThis.gc();
    const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
    const [heapMB, buffersMB, rssMB] = [heapUsed, arrayBuffers, rss].map(
      (bytes) => +(bytes / 2 ** 20).toFixed(1),
    );
    process.send({ heapMB, buffersMB, rssMB, handles: process.getActiveResourcesInfo().length });
  });
}

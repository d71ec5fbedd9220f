/**
 * The load test preloads this into the server. It answers each message with the CPU time and memory
 * used.
 */
process.on('message', () => {
  const { user, system } = process.cpuUsage();
  // The second collection frees the buffers that the first found dead.
  globalThis.gc();
  globalThis.gc();
  const { rss, heapUsed, external } = process.memoryUsage();
  process.send({ cpu: user + system, resident: rss, live: heapUsed + external });
});
process.on('disconnect', () => process.exit());

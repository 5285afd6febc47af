/** Every limit that a user can meet. Each refusal names the one that was passed. */
const DEFAULT_LIMITS = {
  mapSideTiles: 1024,
  ants: 250_000,
  warmUpSeconds: 600,
  scenarioEvents: 10_000,
  scenarioProbes: 64,
  scenarioBytes: 4 * 1024 * 1024,
  scenarioNesting: 16,
  scenarioAliases: 100,
  scenarioLines: 150_000,
  /** Words, numbers, punctuation and gaps outside the map, which is what reading YAML spends its time on. */
  scenarioTokens: 600_000,
  /** The areas of all events' rects together: four times the largest map. */
  scenarioEventTiles: 4 * 1024 * 1024,
  scenarioSeconds: 10_000_000,
  scenarioNameLength: 200,
  scenarioDescriptionLength: 2000,
  paintedAtm: 8,
  antsPerCommand: 1000,
  brushSizeTiles: 16,
  strokePoints: 64,
  strokeAreaTiles: 16_384,
  messageBytes: 8 * 1024,
  messagesPerSecond: 100,
  joinOptionsBytes: 2048,
  nameLength: 32,
  chatLength: 280,
  playersPerWorld: 200,
  editedTilesPerSecond: 32_768,
  remarksPerMinute: 30,
  queuedActions: 2000,
  undoStrokes: 100,
  undoTilesPerWorld: 400_000,
  chargesPerPlayer: 32,
  chargesPerWorld: 1000,
  timelineMinutes: 15,
  timelineMegabytes: 64,
  inviteCodeMinutes: 10,
  /** Each minute. */
  requestsPerAddress: 12_000,
  joinsPerAddress: 1200,
  codesPerAddress: 300,
  mapTilesPerAddress: 8 * 1024 * 1024,
  /** In CSV downloads: one for each row, and one for each probe in it. */
  chartRecordsPerAddress: 600_000,
  uploadBytesPerAddress: 128 * 1024 * 1024,
  /** Each hour. */
  worldsPerAddress: 600,
  playersPerServer: 2000,
  /** No world is opened while a fair share of the CPU is less than this. */
  leastCpuPercentPerWorld: 0.5,
  /** No world is opened while the server holds more than this. Timelines together keep to a quarter of it. */
  memoryMegabytes: 2048,
  /** Loaded at once. Any number may be in the store. */
  worldsPerServer: 500,
  /** A world that nobody has ever edited is deleted after this long without a visit. */
  uneditedWorldDays: 7,
  /** The database's size. New worlds are refused at half of it, which leaves the others room to grow. */
  diskMegabytes: 8192,
  worldFileBytes: 64 * 1024 * 1024,
  worldFileDecompressedBytes: 128 * 1024 * 1024,
  /** The part of a world file that is JSON: mostly its scenario's events, and what its devices remember. */
  worldFileTextBytes: 4 * 1024 * 1024,
  /** Of all the world files that the server is receiving at once. */
  uploadingBytes: 256 * 1024 * 1024,
};

export type Limits = Readonly<typeof DEFAULT_LIMITS>;
export type LimitName = keyof Limits;

/** Under this key a server hands its operator's own values to its worker threads. */
export const OWN_LIMITS_KEY = 'antmosphere.limits';
const own = globalThis.process?.getBuiltinModule('node:worker_threads').getEnvironmentData(OWN_LIMITS_KEY);

/** Those in force. A server's main thread sets them before it loads anything else, and a page as it joins. */
export const LIMITS: Limits = { ...DEFAULT_LIMITS, ...(own as Partial<Limits>) };

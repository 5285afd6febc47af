#!/usr/bin/env node
import './require-node.js';

// Only now, because an old Node would fail to load the rest before the check had run.
await import('./main.ts');

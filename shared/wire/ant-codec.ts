// A delta holds a move for each ant that the client knows, in order, and then each newcomer in full.
// A move is two bits that pick one of the guessed steps, or else an escape and a longer code.
// A key is the delta from an empty list: newcomers only.
import { ANT_LOOK_BITS } from '../colony.ts';
import { ANT_ID_BITS, ANT_ID_COUNT, ANT_UNITS_PER_TILE, type AntList } from './ant-list.ts';
import { GUESSED_STEPS, GUESSES, nearestStep, NO_STEP, STEP_X, STEP_Y } from './ant-steps.ts';
import { BitReader, BitWriter } from './bits.ts';

/** Where the ants truly are, indexed by id. */
export interface AntCensus {
  x: Int16Array;
  y: Int16Array;
  looks: Uint8Array;
  /** -1 for an id that no living ant has. */
  chunks: Int16Array;
}

const GUESS_BITS = 2;
const ESCAPE = GUESSES;
/** A code is a step, or one of the three below. */
const CODE_BITS = 6;
/** Followed by the look, and then by another code. */
const NEW_LOOK = STEP_X.length;
/** Followed by a place. For wind, fast-forward and nest exits. */
const JUMP = NEW_LOOK + 1;
const GONE = JUMP + 1;

/** A place is counted from this far outside the chunk's corner, since a step can land just beyond it. */
const PLACE_MARGIN_UNITS = 256;
const PLACE_BITS = 10;
const NEWCOMER_BITS = ANT_ID_BITS + 2 * PLACE_BITS + ANT_LOOK_BITS + CODE_BITS;
export const MOST_BYTES_AN_ANT = Math.ceil(NEWCOMER_BITS / 8);

const writer = new BitWriter();
const alreadyListed = new Uint8Array(ANT_ID_COUNT);

export function encodeAntKey(list: AntList): Uint8Array {
  writer.begin((list.count + 1) * NEWCOMER_BITS);
  for (let i = 0; i < list.count; i++) writeNewcomer(list, i);
  return writer.finish();
}

/** Brings `list` up to date with `present`, the ids now in `chunk`, and returns what does the same for a client. */
export function encodeAntDelta(
  list: AntList,
  census: AntCensus,
  chunk: number,
  present: Int32Array,
): Uint8Array {
  const known = list.count;
  writer.begin((known + present.length + 1) * NEWCOMER_BITS);
  list.count = 0;
  for (let i = 0; i < known; i++) {
    if (census.chunks[list.ids[i]] === chunk) writeMove(list, i, census);
    else writer.write(ESCAPE | (GONE << GUESS_BITS), GUESS_BITS + CODE_BITS);
  }
  for (let i = 0; i < present.length; i++) {
    const id = present[i];
    if (alreadyListed[id] === 0) {
      list.push(id, census.x[id], census.y[id], census.looks[id]);
      writeNewcomer(list, list.count - 1);
    }
    alreadyListed[id] = 0;
  }
  return writer.finish();
}

export function applyAntKey(list: AntList, key: Uint8Array): void {
  list.count = 0;
  applyAntDelta(list, key);
}

export function applyAntDelta(list: AntList, delta: Uint8Array): void {
  const reader = new BitReader(delta);
  const [originX, originY] = [originOf(list.left), originOf(list.top)];
  const known = list.count;
  list.count = 0;
  for (let i = 0; i < known; i++) {
    let look = list.looks[i];
    const guess = reader.read(GUESS_BITS);
    let code = guess === ESCAPE ? reader.read(CODE_BITS) : GUESSED_STEPS[list.steps[i] * GUESSES + guess];
    if (code === NEW_LOOK) {
      look = reader.read(ANT_LOOK_BITS);
      code = reader.read(CODE_BITS);
    }
    if (code < NEW_LOOK) {
      list.push(list.ids[i], list.x[i] + STEP_X[code], list.y[i] + STEP_Y[code], look, code);
    } else if (code === JUMP) {
      list.push(list.ids[i], originX + reader.read(PLACE_BITS), originY + reader.read(PLACE_BITS), look);
    }
  }
  while (reader.bitsLeft >= NEWCOMER_BITS) {
    const id = reader.read(ANT_ID_BITS);
    const look = reader.read(ANT_LOOK_BITS);
    const step = reader.read(CODE_BITS);
    list.push(id, originX + reader.read(PLACE_BITS), originY + reader.read(PLACE_BITS), look, step);
  }
}

function writeMove(list: AntList, from: number, census: AntCensus): void {
  const id = list.ids[from];
  const look = census.looks[id];
  const looksTheSame = look === list.looks[from];
  const step = nearestStep(census.x[id] - list.x[from], census.y[id] - list.y[from]);
  const guess = looksTheSame ? guessFor(step, list.steps[from]) : ESCAPE;
  alreadyListed[id] = 1;
  writer.write(guess, GUESS_BITS);
  if (!looksTheSame) writer.write(NEW_LOOK | (look << CODE_BITS), CODE_BITS + ANT_LOOK_BITS);
  if (step === NO_STEP) {
    list.push(id, census.x[id], census.y[id], look);
    writer.write(JUMP, CODE_BITS);
    writePlace(list, list.count - 1);
  } else {
    list.push(id, list.x[from] + STEP_X[step], list.y[from] + STEP_Y[step], look, step);
    if (guess === ESCAPE) writer.write(step, CODE_BITS);
  }
}

function guessFor(step: number, lastStep: number): number {
  let guess = 0;
  while (guess < GUESSES && GUESSED_STEPS[lastStep * GUESSES + guess] !== step) guess++;
  return guess;
}

function writeNewcomer(list: AntList, at: number): void {
  writer.write(list.ids[at], ANT_ID_BITS);
  writer.write(list.looks[at], ANT_LOOK_BITS);
  writer.write(list.steps[at], CODE_BITS);
  writePlace(list, at);
}

function writePlace(list: AntList, at: number): void {
  writer.write(list.x[at] - originOf(list.left), PLACE_BITS);
  writer.write(list.y[at] - originOf(list.top), PLACE_BITS);
}

function originOf(cornerTiles: number): number {
  return cornerTiles * ANT_UNITS_PER_TILE - PLACE_MARGIN_UNITS;
}

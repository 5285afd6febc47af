// Validators that take values as people type them, and word their own errors.
import { z } from 'zod';
import { counted, hint, loosely, oneOf, quote } from './wording.ts';

const TRUTHS = new Map([
  ...['true', 'yes', 'on'].map((word) => [word, true] as const),
  ...['false', 'no', 'off'].map((word) => [word, false] as const),
]);

export function mustBe(expected: string): { error: (issue: { input?: unknown }) => string } {
  return {
    error: ({ input }) =>
      input === undefined ? `is missing: give ${expected}` : `must be ${expected}, not ${quote(input)}`,
  };
}

export function numberFrom(least: number, most: number, { whole = false } = {}): z.ZodType<number> {
  const range = `from ${least.toLocaleString('en-GB')} to ${most.toLocaleString('en-GB')}`;
  const wording = mustBe(`a ${whole ? 'whole ' : ''}number ${range}`);
  return z.preprocess(
    (value) => (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value),
    (whole ? z.int(wording) : z.number(wording)).min(least, wording).max(most, wording),
  );
}

export function truth(): z.ZodType<boolean> {
  return z.preprocess(
    (value) => (typeof value === 'string' ? (TRUTHS.get(loosely(value)) ?? value) : value),
    z.boolean(mustBe('true or false')),
  );
}

export function text(mostCharacters: number): z.ZodType<string> {
  return z.preprocess(
    (value) => (typeof value === 'number' ? String(value) : value),
    z
      .string(mustBe('text'))
      .trim()
      .max(mostCharacters, `may have at most ${counted(mostCharacters, 'character')}`),
  );
}

export function choice<Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  const byLooseName = new Map(names.map((name) => [loosely(name), name]));
  return z.preprocess(
    (value) => (typeof value === 'string' ? (byLooseName.get(loosely(value)) ?? value) : value),
    z.enum(names, {
      error: ({ input }) =>
        typeof input === 'string'
          ? `cannot be ${quote(input)}; ${hint(input, names)}`
          : `must be ${oneOf(names)}, not ${quote(input)}`,
    }),
  );
}

/** A list of a fixed length, such as `[x, y]`, which is what `form` shows the user. */
export function listOf<Items extends [z.ZodType, ...z.ZodType[]]>(
  items: Items,
  form: string,
): z.ZodType<z.output<z.ZodTuple<Items, null>>> {
  return z.preprocess((input, context) => {
    if (!Array.isArray(input) || input.length !== items.length) {
      context.addIssue({
        code: 'invalid_type',
        expected: 'tuple',
        input,
        message: mustBe(form).error({ input }),
      });
    }
    return input;
  }, z.tuple(items));
}

/** Known keys in any case and with any separators. A key with nothing after it counts as left out. */
export function keys<Shape extends z.ZodRawShape>(
  shape: Shape,
  { settingNames = [] }: { settingNames?: string[] } = {},
): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const names = Object.keys(shape);
  const byLooseName = new Map(names.map((name) => [loosely(name), name]));
  const offered = names.filter((name) => !name.startsWith('$'));
  const helpWith = (typed: string): string =>
    settingNames.map(loosely).includes(loosely(typed)) ? 'indent it under "settings:"' : hint(typed, offered);
  const tidy = (value: unknown, context: z.RefinementCtx): unknown => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
    const tidied: Record<string, unknown> = {};
    for (const [typed, inner] of Object.entries(value)) {
      const name = byLooseName.get(loosely(typed));
      if (name === undefined || name in tidied) {
        const message = name
          ? `${quote(name)} is given twice`
          : `unknown key ${quote(typed)}; ${helpWith(typed)}`;
        context.addIssue({ code: 'custom', path: [typed], message });
        break;
      }
      tidied[name] = inner ?? undefined;
    }
    return tidied;
  };
  return z.preprocess(tidy, z.strictObject(shape, mustBe(`a set of keys (${offered.join(', ')})`)));
}

/** Refuses a list or a set of keys that is too long before looking at what it holds. */
export function atMost<Value>(most: number, noun: string, inner: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess((value, context) => {
    if (typeof value === 'object' && value !== null && Object.keys(value).length > most) {
      context.addIssue({ code: 'custom', message: `a scenario may have at most ${counted(most, noun)}` });
    }
    return value;
  }, inner);
}

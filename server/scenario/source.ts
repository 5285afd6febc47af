import { Composer, CST, isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, Parser, Scalar } from 'yaml';
import type { ErrorCode, ParsedNode } from 'yaml';
import { LIMITS } from '../../shared/limits.ts';
import { Refusal } from '../../shared/refusal.ts';
import { counted, loosely, quote } from './wording.ts';

/** The keys and indices that lead to a value. */
export type Path = readonly PropertyKey[];

const TABS = 'indent with spaces, not tabs';
const PLAIN_CAUSES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: TABS,
  BLOCK_AS_IMPLICIT_KEY: 'the keys here do not line up, or a text with a colon in it needs quotes',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value"; check the colon, the space after it and the indent',
};

const TOO_LONG = `a scenario may have at most ${counted(LIMITS.scenarioTokens, 'YAML token')}`;

export function refusalAt(line: number, cause: string): Refusal {
  return new Refusal(`line ${line}: ${cause}`);
}

/** A YAML text as plain values, read within the limits, that remembers the line of each. */
export class Source {
  readonly value: unknown;
  private readonly text: string;
  private readonly lines = new LineCounter();
  private readonly root: ParsedNode | null;
  private readonly anchors = new Map<string, ParsedNode>();
  private aliasesFollowed = 0;
  private valuesRead = 0;

  constructor(text: string) {
    if (Buffer.byteLength(text) > LIMITS.scenarioBytes) {
      throw new Refusal(`the scenario is larger than the limit of ${LIMITS.scenarioBytes / 2 ** 20} MB`, 413);
    }
    if (text.includes('\0')) throw refusalAt(1, 'this is not UTF-8 text; save the scenario as UTF-8');
    const lines = text.replace(/^\uFEFF/, '').split(/\r\n?|\n/, LIMITS.scenarioLines + 1);
    if (lines.length > LIMITS.scenarioLines) {
      throw refusalAt(lines.length, `a scenario may have at most ${counted(LIMITS.scenarioLines, 'line')}`);
    }
    // To YAML, spaces on a blank line before the map would set how far the map is indented.
    // Text copied from a web page has spaces that do not break, which YAML takes for letters.
    this.text = lines.map((line) => line.trimEnd().replaceAll('\u00A0', ' ')).join('\n');
    this.root = this.compose();
    this.value = this.plain(this.root, 0);
  }

  /** The line of the value at `path`, or of the nearest thing round it that is written. */
  lineOf(path: Path): number {
    return this.lineAt(this.find(path).offset);
  }

  /** The line of one row of a text that is written after `|`. Any other text counts as one line. */
  lineInText(path: Path, row: number): number {
    const { node } = this.find(path);
    const isBlock = isScalar(node) && node.type === Scalar.BLOCK_LITERAL;
    return isBlock ? this.lineAt(node.range[0]) + 1 + row : this.lineOf(path);
  }

  textOfLine(line: number): string {
    const [start, end] = this.lines.lineStarts.slice(line - 1, line + 1);
    return start === undefined ? '' : this.text.slice(start, end).trimEnd();
  }

  /** Whether the value is written with neither quotes nor `|`, where YAML drops rows that start with #. */
  isBare(path: Path): boolean {
    const { node } = this.find(path);
    return isScalar(node) && (node.type === Scalar.PLAIN || node.type === Scalar.BLOCK_FOLDED);
  }

  private compose(): ParsedNode | null {
    // Its own check for repeated keys takes quadratic time.
    const composer = new Composer({ uniqueKeys: false, stringKeys: true });
    let first: Refusal | undefined;
    // Left alone it goes on to collect every error, which can be millions.
    const onError = (
      at: number | number[] | CST.Token,
      code: ErrorCode,
      cause: string,
      warning?: boolean,
    ): void => {
      if (warning) return;
      const offset = typeof at === 'number' ? at : Array.isArray(at) ? at[0] : at.offset;
      throw (first ??= this.syntaxRefusal(offset, code, cause));
    };
    const [document, second] = Object.assign<Composer, object>(composer, { onError }).compose(
      this.tokens(),
      true,
    );
    const [error] = document.errors;
    if (error) throw this.syntaxRefusal(error.pos[0], error.code, error.message);
    if (second?.contents && this.plain(second.contents, 0) !== null) {
      throw this.refusal(second.range[0], 'a second document starts here, and a file holds one scenario');
    }
    return document.contents;
  }

  /** Feeds the parser by hand, to stop at a limit before the work is done rather than after. */
  private *tokens(): Generator<CST.Token> {
    const parser = new Parser(this.lines.addNewLine);
    this.lines.addNewLine(0);
    for (const lexeme of this.lexemes()) {
      for (const token of parser.next(lexeme)) {
        if (token.type === 'error') throw this.syntaxRefusal(token.offset, 'UNEXPECTED_TOKEN', token.message);
        yield token;
      }
      // Besides collections, the stack holds the document and the scalar in hand.
      if (parser.stack.length > LIMITS.scenarioNesting + 2) throw this.tooDeep(parser.offset);
    }
    yield* parser.end();
  }

  private lexemes(): string[] {
    const lexemes: string[] = [];
    let count = 0;
    for (const lexeme of new Lexer().lex(this.text)) {
      if (lexeme !== CST.SCALAR && ++count > LIMITS.scenarioTokens) {
        throw refusalAt(lexemes.join('').split('\n').length, TOO_LONG);
      }
      lexemes.push(lexeme);
    }
    return lexemes;
  }

  private plain(node: ParsedNode | null, depth: number): unknown {
    if (node === null) return null;
    const [offset] = node.range;
    if (depth > LIMITS.scenarioNesting) throw this.tooDeep(offset);
    if (++this.valuesRead > LIMITS.scenarioTokens) throw this.refusal(offset, TOO_LONG);
    if (isAlias(node)) return this.plain(this.follow(node.source, offset), depth);
    if (node.anchor) this.anchors.set(node.anchor, node);
    if (isScalar(node)) return node.value;
    // A tag such as !!pairs makes a list of things that are no nodes.
    if (node.tag) throw this.refusal(offset, 'scenarios do not use YAML tags');
    if (isSeq(node)) return node.items.map((item) => this.plain(item, depth + 1));

    const entries = new Map<string, unknown>();
    for (const { key, value } of node.items) {
      const name = String(this.plain(key, depth + 1));
      if (entries.has(name)) throw this.refusal(key.range[0], `${quote(name)} is given twice`);
      if (name === '__proto__') throw this.refusal(key.range[0], `${quote(name)} cannot be a name`);
      entries.set(name, this.plain(value, depth + 1));
    }
    return Object.fromEntries(entries);
  }

  private follow(anchor: string, offset: number): ParsedNode {
    const node = this.anchors.get(anchor);
    if (!node) throw this.refusal(offset, `the alias ${quote(`*${anchor}`)} has no anchor before it`);
    if (++this.aliasesFollowed > LIMITS.scenarioAliases) {
      throw this.refusal(offset, `aliases may be followed at most ${LIMITS.scenarioAliases} times`);
    }
    return node;
  }

  private find(path: Path): { node: ParsedNode | null; offset: number } {
    let node = this.root;
    let offset = node?.range[0] ?? 0;
    for (const step of path) {
      if (isMap(node)) {
        const pair =
          node.items.find(({ key }) => String(key) === step) ??
          node.items.find(({ key }) => loosely(String(key)) === loosely(String(step)));
        if (!pair) break;
        [node, offset] = [pair.value, pair.key.range[0]];
      } else if (isSeq(node) && typeof step === 'number' && step < node.items.length) {
        node = node.items[step];
        offset = node.range[0];
      } else break;
    }
    return { node, offset };
  }

  private lineAt(offset: number): number {
    return Math.max(1, this.lines.linePos(offset).line);
  }

  private refusal(offset: number, cause: string): Refusal {
    return refusalAt(this.lineAt(offset), cause);
  }

  private syntaxRefusal(offset: number, code: ErrorCode, message: string): Refusal {
    const line = this.textOfLine(this.lineAt(offset));
    if (line.startsWith('\t') && code === 'BAD_INDENT') return this.refusal(offset, TABS);
    const foreignMark = /^\s*(```|\/\/)/.exec(line)?.[1];
    if (foreignMark) return this.refusal(offset, `YAML has no "${foreignMark}"; remove this line`);
    const cause = message.slice(0, 120).replaceAll(/\p{Cc}/gu, ' ');
    return this.refusal(offset, PLAIN_CAUSES[code] ?? `this is not valid YAML (${cause})`);
  }

  private tooDeep(offset: number): Refusal {
    return this.refusal(offset, `nesting is deeper than the limit of ${LIMITS.scenarioNesting} levels`);
  }
}

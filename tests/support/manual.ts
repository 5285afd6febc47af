import { readFileSync } from 'node:fs';

export function manualPage(name: string) {
  return readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
}

/** The first block of code in this language. */
export function codeIn(page: string, language: string) {
  return page.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

/** The cells of the table under a heading, without its head. */
export function tableUnder(page: string, heading: string) {
  const section = page.split(/^## /m).find((text) => text.startsWith(`${heading}\n`))!;
  const rows = section.match(/^\|.*/gm)!.slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.replaceAll('`', '').trim()),
  );
}

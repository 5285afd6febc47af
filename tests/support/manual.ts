import { readFileSync } from 'node:fs';

export function manualPage(name: string) {
  return readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), 'utf8');
}

/** The first block of code in this language. */
export function codeIn(page: string, language: string) {
  return page.split(`\`\`\`${language}\n`)[1].split('```')[0];
}

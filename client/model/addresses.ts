/** The addresses of the game that another machine can open: the page's own, unless that is loopback. */
export function reachableAddresses(page: URL, serverAddresses: readonly string[]): string[] {
  const onLoopback = /^(127\.[\d.]+|\[::1\]|0\.0\.0\.0|(.+\.)?localhost)$/.test(page.hostname);
  return onLoopback ? [...serverAddresses] : [new URL('.', page).href];
}

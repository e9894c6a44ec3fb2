/** Adds to the global `Vitrine`, which the inlined scripts of a page share. */
export function offer(functions: object) {
  const page = globalThis as { Vitrine?: object };
  page.Vitrine = { ...page.Vitrine, ...functions };
}

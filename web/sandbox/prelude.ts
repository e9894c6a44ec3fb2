/** Runs in the app's frame before the app. It is sent as text, so it may use nothing outside it. */
function prelude() {
  // Storage throws in an opaque origin. The stand-in lasts as long as the frame.
  for (const name of ["localStorage", "sessionStorage"]) {
    const items = new Map<string, string>();
    const storage = {
      get length() {
        return items.size;
      },
      key: (index: number) => Array.from(items.keys())[index] ?? null,
      getItem: (key: unknown) => items.get(String(key)) ?? null,
      setItem: (key: unknown, value: unknown) => void items.set(String(key), String(value)),
      removeItem: (key: unknown) => void items.delete(String(key)),
      clear: () => items.clear(),
    };
    const value = new Proxy(storage, {
      get: (_, key) => (key in storage ? Reflect.get(storage, key) : items.get(String(key))),
      set: (_, key, item) => !!items.set(String(key), String(item)),
      has: (_, key) => key in storage || items.has(String(key)),
      deleteProperty: (_, key) => items.delete(String(key)) || true,
      ownKeys: () => Array.from(items.keys()),
      getOwnPropertyDescriptor: (_, key) =>
        items.has(String(key))
          ? { value: items.get(String(key)), enumerable: true, configurable: true, writable: true }
          : undefined,
    });
    Object.defineProperty(window, name, { value, configurable: true });
  }

  // The CSP stops a form from going anywhere, but the browser would unload the app in trying.
  addEventListener("submit", (event) => {
    const method =
      event.submitter?.getAttribute("formmethod") ??
      (event.target as Element).getAttribute("method");
    if (method !== "dialog") event.preventDefault();
  });

  // In a srcdoc frame, "#part" resolves against the proxy's address and would unload the app.
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a[href^='#']") : null;
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    location.hash = link.getAttribute("href") ?? "";
  });
}

// "-{2}" keeps a comment opener out of the proxy's own inline script.
const doctype = /^(?:\s|<!-{2}(?:(?!-{2}>)[\s\S])*-{2}>)*<!doctype[^>]*>/i;

/** Puts the prelude first, but after the doctype, which counts only at the very start. */
export function withPrelude(html: string): string {
  const start = doctype.exec(html)?.[0] ?? "";
  return `${start}<script>(${prelude})()</script>${html.slice(start.length)}`;
}

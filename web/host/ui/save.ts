/** The browser reads a blob after the click has returned. */
const blobLifeMs = 60_000;

/** Hands a file to the browser's downloads. */
export function save({ name, blob }: { name: string; blob: Blob }) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), blobLifeMs);
}

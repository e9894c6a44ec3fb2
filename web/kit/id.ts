import { useState } from "preact/hooks";

const prefix = Math.random().toString(36).slice(2, 8);
let count = 0;

/** Preact's own repeats from root to root, and an author's page may have several. */
export const useId = () => useState(() => `v${prefix}-${++count}`)[0];

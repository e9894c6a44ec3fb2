import type { Position } from "../model/selection.ts";

interface Size {
  lines: number;
  columns: number;
  /** The lines in view. */
  page: number;
}

/** Where a key takes the keyboard, as in a spreadsheet. Undefined for any other key. */
export function moved(event: KeyboardEvent, from: Position, size: Size): Position | undefined {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, [down: number, right: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-size.page, 0],
    PageDown: [size.page, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const [down, right] = moves[event.key] ?? [];
  if (down === undefined || right === undefined || event.altKey) return undefined;
  // Only a single step up, with nothing being selected, reaches the header.
  const top = from.line < 0 || (down === -1 && !event.shiftKey) ? -1 : 0;
  return {
    line: Math.min(Math.max(from.line + down, top), size.lines - 1),
    column: Math.min(Math.max(from.column + right, 0), size.columns - 1),
  };
}

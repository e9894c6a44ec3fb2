export interface Position {
  /** The index of a line. The header is -1. */
  line: number;
  /** The index of a visible column. */
  column: number;
}

/** The cells between two corners. The keys move `focus`. */
export interface Selection {
  anchor: Position;
  focus: Position;
}

export function boundsOf({ anchor, focus }: Selection) {
  return {
    top: Math.min(anchor.line, focus.line),
    bottom: Math.max(anchor.line, focus.line),
    left: Math.min(anchor.column, focus.column),
    right: Math.max(anchor.column, focus.column),
  };
}

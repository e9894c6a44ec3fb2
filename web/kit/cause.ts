/** What was thrown, as text for the user. */
export const causeOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Safari ends a composition before the key that ended it arrives, but still marks it 229. */
export const belongsToIme = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

// Boxes of longitude and latitude, and the part of a flat world map that is in view.

export const sides = ["west", "south", "east", "north"] as const;
export type Side = (typeof sides)[number];
/** In degrees. A box whose west is greater than its east crosses the 180th meridian. */
export type Box = Record<Side, number>;

export interface Point {
  longitude: number;
  latitude: number;
}

/** Its centre and its width in degrees. It is half as high as wide. */
export interface View extends Point {
  width: number;
}

const narrowest = 360 / 128;
const clamp = (value: number, limit: number) => Math.max(-limit, Math.min(limit, value));

/** The nearest view that stays on the map. */
export function confined({ longitude, latitude, width: wanted }: View): View {
  const width = Math.max(narrowest, Math.min(360, wanted));
  return {
    width,
    longitude: clamp(longitude, 180 - width / 2),
    latitude: clamp(latitude, 90 - width / 4),
  };
}

export function viewAround(box?: Box): View {
  if (!box || box.west > box.east) return { longitude: 0, latitude: 0, width: 360 };
  const { west, south, east, north } = box;
  const width = 3 * Math.max(east - west, 2 * (north - south));
  return confined({ longitude: (west + east) / 2, latitude: (south + north) / 2, width });
}

/** `fixed` stays at its place on the screen. */
export function zoomed(view: View, factor: number, fixed: Point = view): View {
  const { width } = confined({ ...view, width: view.width / factor });
  const toward = (axis: keyof Point) =>
    fixed[axis] + ((view[axis] - fixed[axis]) * width) / view.width;
  return confined({ longitude: toward("longitude"), latitude: toward("latitude"), width });
}

/** `across` and `down` run from 0 to 1 over the view. */
export const pointAt = (view: View, across: number, down: number): Point => ({
  longitude: clamp(view.longitude + (across - 0.5) * view.width, 180),
  latitude: clamp(view.latitude - ((down - 0.5) * view.width) / 2, 90),
});

/** With no more decimals than a pointer can mean in this view. */
export function boxBetween(one: Point, other: Point, { width }: View): Box {
  const rounded = (value: number) => Number(value.toFixed(width > 40 ? 1 : 2)) || 0;
  return {
    west: rounded(Math.min(one.longitude, other.longitude)),
    south: rounded(Math.min(one.latitude, other.latitude)),
    east: rounded(Math.max(one.longitude, other.longitude)),
    north: rounded(Math.max(one.latitude, other.latitude)),
  };
}

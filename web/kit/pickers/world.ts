// Country outlines: Natural Earth's 1:110m data, which is in the public domain, as packed by
// Mike Bostock's world-atlas (ISC licence).
import { feature } from "topojson-client";
import atlas from "world-atlas/countries-110m.json";

type Topology = Parameters<typeof feature>[0];
type Collection = Extract<Topology["objects"][string], { type: "GeometryCollection" }>;
type Ring = number[][];

/** One SVG path whose x is the longitude, and whose y is the latitude with north up. */
export function outlines(): string {
  const topology = atlas as unknown as Topology;
  const { features } = feature(topology, topology.objects.countries as Collection);
  const rings = features.flatMap(({ geometry }) => {
    if (geometry.type === "Polygon") return geometry.coordinates;
    return geometry.type === "MultiPolygon" ? geometry.coordinates.flat() : [];
  });
  return rings.flatMap(flattened).map(pathOf).join("");
}

/** A ring that crosses the 180th meridian is drawn whole at each edge of the map. */
function flattened(ring: Ring): Ring[] {
  let last = ring[0]?.[0] ?? 0;
  const joined = ring.map(([x = 0, y = 0]) => {
    last = x + 360 * Math.round((last - x) / 360);
    return [last, y];
  });
  const start = joined[0]?.[0] ?? 0;
  const circlesPole = Math.abs(last - start) > 180;
  if (circlesPole) joined.push([last, -90], [start, -90]);
  const turns = joined.some(([x = 0]) => Math.abs(x) > 180) ? [-360, 0, 360] : [0];
  return turns.map((turn) => joined.map(([x = 0, y = 0]) => [x + turn, y]));
}

const pathOf = (ring: Ring) =>
  `M${ring.map(([x = 0, y = 0]) => `${x.toFixed(2)} ${(-y).toFixed(2)}`).join("L")}Z`;

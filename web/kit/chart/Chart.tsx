import { nice, ticks } from "d3-array";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { locale } from "../i18n.ts";
import { t } from "./text.ts";
import "./chart.css";

export interface Series {
  name: string;
  /** One for each label. Null leaves a gap. */
  values: (number | null)[];
  /** How each value is written, where its double is not exact enough. */
  texts?: string[];
}

interface Props {
  kind: "bar" | "line";
  labels: string[];
  series: Series[];
  title?: string;
  /** Of the drawing, in pixels. The width is that of the parent. */
  height?: number;
}

const margin = { top: 16, right: 12, bottom: 24 };
/** About the width of a Latin letter in a label. Hangul and the like take two. */
const letter = 6.6;
const widthOf = (text: string) =>
  (text.length + (text.match(/[\u1100-\uffff]/g)?.length ?? 0)) * letter;
const tint = (index: number) => `chart-series-${index % 6}`;

function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const kept = Array.from(text).slice(0, Math.ceil(width / letter));
  while (kept.length > 1 && widthOf(`${kept.join("")}.`) > width) kept.pop();
  return `${kept.join("")}…`;
}

const isDrawn = (value: number | null | undefined): value is number => Number.isFinite(value);

function written({ values, texts }: Series, index: number): string {
  const value = values[index];
  if (!isDrawn(value)) return t("No value");
  return texts?.[index] ?? value.toLocaleString(locale.value, { maximumFractionDigits: 20 });
}

/** Bars or lines from zero. A screen reader gets the same figures as a table. */
export function Chart({ kind, labels, series, title, height = 220 }: Props) {
  const figure = useRef<HTMLElement>(null);
  const [width, setWidth] = useState(600);
  const [pointed, point] = useState<number>();
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width || 600));
    if (figure.current) observer.observe(figure.current);
    return () => observer.disconnect();
  }, []);

  const all = series.flatMap(({ values }) => values.filter(isDrawn));
  const least = all.reduce((a, b) => Math.min(a, b), 0);
  const most = all.reduce((a, b) => Math.max(a, b), 0);
  const [low, high] = nice(least, most === least ? 1 : most, 4);
  const short = new Intl.NumberFormat(locale.value, {
    notation: "compact",
    maximumSignificantDigits: 4,
  });
  const levels = ticks(low, high, 4).map((value) => ({ value, text: short.format(value) }));
  const left = Math.max(...levels.map(({ text }) => widthOf(text))) + 12;
  const floor = height - margin.bottom;
  const band = Math.max(1, width - left - margin.right) / Math.max(1, labels.length);
  const x = (index: number) => left + band * (index + 0.5);
  const y = (value: number) => floor - ((value - low) / (high - low)) * (floor - margin.top);
  // Points on a line can do without some of their labels; a bar needs its own, even cut short.
  const longest = labels.reduce((size, label) => Math.max(size, widthOf(label)), 0);
  const every = Math.ceil((kind === "line" ? Math.min(longest, 120) + 16 : 30) / band);
  const bar = Math.min(44, (band * 0.72) / Math.max(1, series.length));

  const bars = ({ values }: Series, order: number) =>
    values.map(
      (value, index) =>
        isDrawn(value) && (
          <rect
            key={index}
            x={x(index) + (order - series.length / 2) * bar}
            y={Math.min(y(value), y(0))}
            width={Math.max(0.5, bar - 1)}
            height={Math.abs(y(value) - y(0))}
            rx={2}
          />
        ),
    );
  const line = ({ values }: Series) => {
    const steps = values.map((value, index) =>
      isDrawn(value) ? `${isDrawn(values[index - 1]) ? "L" : "M"}${x(index)} ${y(value)}h0` : "",
    );
    const dot = (value: number | null, index: number) =>
      isDrawn(value) && <circle key={index} cx={x(index)} cy={y(value)} r={3} />;
    return (
      <>
        <path d={steps.join("")} />
        {band > 12 && values.map(dot)}
      </>
    );
  };
  // A bar that has room says its value, since a short one cannot be read off the axis.
  const figureOver = (value: number | null, index: number) => {
    if (!isDrawn(value) || widthOf(short.format(value)) > band) return null;
    return (
      <text key={index} x={x(index)} y={y(Math.max(value, 0)) - 4}>
        {short.format(value)}
      </text>
    );
  };
  const onPointer = (event: PointerEvent) => {
    const from = figure.current?.getBoundingClientRect().left ?? 0;
    const index = Math.floor((event.clientX - from - left) / band);
    point(index >= 0 && index < labels.length ? index : undefined);
  };

  return (
    <figure class="chart" ref={figure}>
      <svg
        aria-hidden="true"
        height={height}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onPointerLeave={() => point(undefined)}
      >
        {pointed !== undefined && (
          <rect class="chart-band" x={x(pointed) - band / 2} width={band} height={floor} />
        )}
        {levels.map(({ value, text }) => (
          <g key={value} class={value === 0 ? "chart-level zero" : "chart-level"}>
            <line x1={left} x2={width - margin.right} y1={y(value)} y2={y(value)} />
            <text x={left - 8} y={y(value) + 4}>
              {text}
            </text>
          </g>
        ))}
        {labels.map((label, index) => {
          if (index % every !== 0) return null;
          const text = cut(label, band * every - 2);
          const half = widthOf(text) / 2;
          return (
            <text key={index} x={Math.max(half, Math.min(x(index), width - half))} y={height - 6}>
              {text}
            </text>
          );
        })}
        {series.map((one, order) => (
          <g key={order} class={`chart-marks ${tint(order)}`}>
            {kind === "bar" ? bars(one, order) : line(one)}
          </g>
        ))}
        {kind === "bar" && series.length === 1 && series[0]?.values.map(figureOver)}
      </svg>
      {pointed !== undefined && (
        <div
          class="chart-tip"
          aria-hidden="true"
          style={
            x(pointed) < width / 2
              ? { left: `${x(pointed) + 16}px` }
              : { right: `${width - x(pointed) + 16}px` }
          }
        >
          <b>{labels[pointed]}</b>
          {series.map((one, order) => (
            <span key={order} class={`chart-key ${tint(order)}`}>
              {one.name}: {written(one, pointed)}
            </span>
          ))}
        </div>
      )}
      {series.length > 1 && (
        <div class="chart-legend" aria-hidden="true">
          {series.map(({ name }, order) => (
            <span key={order} class={`chart-key ${tint(order)}`}>
              {name}
            </span>
          ))}
        </div>
      )}
      <Figures
        title={title ?? t(kind === "bar" ? "Bar chart" : "Line chart")}
        {...{ labels, series }}
      />
    </figure>
  );
}

function Figures({ title, labels, series }: Pick<Props, "title" | "labels" | "series">) {
  return (
    <div class="visually-hidden">
      <table>
        <caption>{title}</caption>
        <thead>
          <tr>
            {[t("Category"), ...series.map(({ name }) => name)].map((name, index) => (
              <th key={index} scope="col">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((label, index) => (
            <tr key={index}>
              <th scope="row">{label}</th>
              {series.map((one, order) => (
                <td key={order}>{written(one, index)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

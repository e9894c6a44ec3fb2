import { Map as MapIcon } from "lucide-preact";
import { useState } from "preact/hooks";
import { type Box, sides } from "../../pickers/area.ts";
import { Popup } from "../../pickers/Popup.tsx";
import { WorldMap } from "../../pickers/WorldMap.tsx";
import { type BoxTexts, writeBox } from "../box.ts";
import { t } from "../text.ts";
import type { InputProps } from "./props.ts";

const sideLabels = { west: "West", south: "South", east: "East", north: "North" } as const;

const mapSides = <From, To>(box: Record<keyof Box, From>, change: (side: From) => To) =>
  Object.fromEntries(sides.map((side) => [side, change(box[side])])) as Record<keyof Box, To>;

function summaryOf({ west, south, east, north }: Box) {
  const degrees = (value: number, [below, above]: string) =>
    `${Math.abs(value)}°${value < 0 ? below : above}`;
  const span = (from: number, to: number, ends: string) =>
    `${degrees(from, ends)}–${degrees(to, ends)}`;
  return `${span(west, east, "WE")}, ${span(south, north, "SN")}`;
}

/** A bounding box, dragged out on a map or typed side by side. */
export function AreaInput({
  texts,
  shape,
  label,
  onChange,
  aria,
}: InputProps & { texts: BoxTexts }) {
  const [open, setOpen] = useState(false);
  const numbers = mapSides(texts, (text) => (text.trim() ? Number(text) : Number.NaN));
  const box = Object.values(numbers).every(Number.isFinite) ? numbers : undefined;
  const isBlank = Object.values(texts).every((text) => text === "");
  const partly = sides.map((side) => texts[side] || "…").join(", ");
  const set = (next: BoxTexts) => onChange(writeBox(shape, next));
  return (
    <div class="form-code">
      <button
        type="button"
        id={aria.id}
        class={isBlank ? "form-area unset" : "form-area"}
        aria-label={aria["aria-label"]}
        aria-describedby={`${aria.id}-value ${aria["aria-describedby"]}`}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <span id={`${aria.id}-value`}>
          {box ? summaryOf(box) : isBlank ? t("Pick on a map") : partly}
        </span>
        <MapIcon size={15} aria-hidden="true" />
      </button>
      {open && (
        <Popup label={t("Map for {label}", { label })} onClose={() => setOpen(false)}>
          <div class="form-map">
            <WorldMap box={box} onChange={(next) => set(mapSides(next, String))} />
            <div class="form-sides">
              {sides.map((side) => (
                <label key={side}>
                  {t(sideLabels[side])}
                  <input
                    type="text"
                    autocomplete="off"
                    value={texts[side]}
                    onInput={({ currentTarget }) => set({ ...texts, [side]: currentTarget.value })}
                    onKeyDown={(event) => {
                      if (event.key !== "Enter") return;
                      event.preventDefault();
                      setOpen(false);
                    }}
                  />
                </label>
              ))}
            </div>
            <div class="form-actions">
              <button type="button" class="button ghost small" onClick={() => onChange(undefined)}>
                {t("Clear")}
              </button>
              <button type="button" class="button small" onClick={() => setOpen(false)}>
                {t("Done")}
              </button>
            </div>
          </div>
        </Popup>
      )}
    </div>
  );
}

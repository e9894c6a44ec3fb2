// What a running process has used, as Linux counts it.
import { readdirSync, readFileSync } from "node:fs";

export function processorMs(pid: number | undefined) {
  const nanoseconds = readdirSync(`/proc/${pid}/task`).map((task) =>
    Number.parseInt(readFileSync(`/proc/${pid}/task/${task}/schedstat`, "utf8"), 10),
  );
  return nanoseconds.reduce((sum, one) => sum + one) / 1e6;
}

/** `VmRSS` is what is resident now, and `VmHWM` the most that ever was. */
export function memoryMB(pid: number | undefined, field: "VmRSS" | "VmHWM") {
  const status = readFileSync(`/proc/${pid}/status`, "utf8");
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
}

/** The resident memory that it shares with no other process. */
export function privateMB(pid: number) {
  const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, "utf8").matchAll(/Private_\w+:\s*(\d+)/g);
  return [...sizes].reduce((sum, [, size]) => sum + Number(size), 0) / 1024;
}

/** The processes that it has started and that still run. */
export function childrenOf(pid: number | undefined) {
  return readdirSync(`/proc/${pid}/task`).flatMap((task) => {
    const children = readFileSync(`/proc/${pid}/task/${task}/children`, "utf8");
    return children.match(/\d+/g)?.map(Number) ?? [];
  });
}

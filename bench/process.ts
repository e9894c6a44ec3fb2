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

import { useEffect, useRef, useState } from "preact/hooks";
import { causeOf } from "../../kit/cause.ts";

/** Loads a value, and again when `key` changes. The old value stays until the new one is there. */
export function useLoaded<T>(load: () => Promise<T>, key: unknown) {
  const [state, setState] = useState<{ value?: T; error?: string }>({});
  useEffect(() => {
    let current = true;
    load().then(
      (value) => current && setState({ value }),
      (error) => current && setState({ error: causeOf(error) }),
    );
    return () => {
      current = false;
    };
  }, [key]);
  return state;
}

/** Runs what the user asked for, one at a time, and keeps the cause of a failure. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  // A second press may come before the next drawing.
  const running = useRef(false);
  const run = async (action: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setError("");
    try {
      await action();
    } catch (cause) {
      setError(causeOf(cause));
    }
    running.current = false;
    setBusy(false);
  };
  return { busy, error, run };
}

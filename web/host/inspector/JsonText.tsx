import { useMemo } from "preact/hooks";
import { stringifyJson, tryParseJson } from "../../kit/json.ts";
import { Code } from "../ui/parts.tsx";
import { t } from "./text.ts";

const longest = 200_000;

/** JSON, indented where it is whole and not huge. */
export function JsonText({ json }: { json: string }) {
  const text = useMemo(() => {
    if (json.length > longest) {
      return `${json.slice(0, longest)}\n${t("… and {count} more characters", { count: json.length - longest })}`;
    }
    const value = tryParseJson(json);
    return value === undefined ? json : stringifyJson(value, 2);
  }, [json]);
  return <Code text={text} />;
}

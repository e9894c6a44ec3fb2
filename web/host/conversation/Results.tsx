// The ways in which the host shows a result by itself, with no app.

import { useMemo } from "preact/hooks";
import { ContentView, ErrorView } from "../../kit/content/ContentView.tsx";
import { isObject, stringifyJson, toPlain, tryParseJson } from "../../kit/json.ts";
import { RecordView } from "../../kit/record/RecordView.tsx";
import { api } from "../api/client.ts";
import type { Call } from "../api/types.ts";
import { hasResult } from "../state/conversation.ts";
import { useLoaded } from "../ui/async.ts";
import { CopyButton } from "../ui/CopyButton.tsx";
import { Code, Failure, Spinner } from "../ui/parts.tsx";
import { t } from "./text.ts";

interface PlainProps {
  call: Pick<Call, "id" | "state">;
  /** Fetches the result's JSON, where that is not the user's own call. */
  load?: (call: string) => Promise<string>;
}

/** The result's content, or its structured data where it has no content. */
export function PlainResult({ call, load = api.resultJson }: PlainProps) {
  const { value, error } = useLoaded(async () => {
    const result = tryParseJson(await load(call.id));
    const parts = isObject(result) ? result : undefined;
    const content = toPlain(parts?.get("content") ?? []);
    return {
      content: Array.isArray(content) ? content : [],
      data: parts?.get("structuredContent"),
    };
  }, call.id);
  if (!value) return error ? <Failure error={error} /> : <Spinner />;
  const { content, data } = value;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
    <div class="plain-result" tabIndex={0}>
      {call.state === "error" ? (
        <ErrorView content={content} />
      ) : content.length > 0 ? (
        <ContentView content={content} />
      ) : (
        <RecordView value={data ?? new Map()} />
      )}
    </div>
  );
}

export function RawJson({ call }: { call: Call }) {
  const available = hasResult(call);
  const result = useLoaded(async () => (available ? api.resultJson(call.id) : ""), available);
  return (
    <div class="card-section raw-json">
      <JsonBlock title={t("Arguments")} json={call.argumentsJson} />
      {result.value && <JsonBlock title={t("Result")} json={result.value} />}
      <Failure error={result.error} />
    </div>
  );
}

const charactersShown = 200_000;

function JsonBlock({ title, json }: { title: string; json: string }) {
  const text = useMemo(() => {
    const value = tryParseJson(json);
    return value === undefined ? json : stringifyJson(value, 2);
  }, [json]);
  return (
    <section aria-label={t("{title} as JSON", { title })}>
      <header>
        <h3>{title}</h3>
        <CopyButton label={t("Copy {title}", { title })} text={text} />
      </header>
      <Code text={text.slice(0, charactersShown)} />
      {text.length > charactersShown && (
        <p class="muted">
          {t("The first {shown} of {count} characters. Copy takes them all.", {
            shown: charactersShown,
            count: text.length,
          })}
        </p>
      )}
    </section>
  );
}

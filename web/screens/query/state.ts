import { computed, signal } from "@preact/signals";
import { FormState } from "../../kit/form/state.ts";
import { isSame, withDefaults } from "../../kit/form/value.ts";
import { isObject, type JsonObject, stringifyJson, tryParseJson } from "../../kit/json.ts";
import type { Reading } from "../../kit/result/read.ts";
import { isPlainObject, type Plain } from "../../kit/result/tool-result.ts";
import type { Host } from "../app/host.ts";
import type { Relative } from "./dates.ts";
import { Runner } from "./runner.ts";
import { Tables } from "./tables.ts";

export interface SavedView {
  name: string;
  /** With today's value of each relative date. */
  argumentsJson: string;
  relative?: unknown;
  layout?: unknown;
}

const layoutsIn = (layout: unknown): unknown[] =>
  isPlainObject(layout) && Array.isArray(layout.tables) ? layout.tables : [];

const relativeIn = (saved: unknown): Relative =>
  Object.fromEntries(
    Object.entries(isPlainObject(saved) ? saved : {}).map(([name, date]) => [name, String(date)]),
  );

/** All that a person has done on a query screen, and the part of it that outlasts the frame. */
export class QueryState {
  readonly runner: Runner;
  readonly tables: Tables;
  /** Undefined where the query cannot be run again. */
  readonly form?: FormState;
  /** The relative dates of the saved view that this came from, or was saved as. */
  readonly relative;
  /** What the form held when the rows on the screen were asked for. */
  private readonly asked;

  constructor(
    private readonly host: Host,
    reading: Reading,
  ) {
    const { layout, relative }: Plain = host.viewState ?? {};
    this.runner = new Runner(host, reading);
    this.tables = new Tables(layoutsIn(layout), reading.descriptor?.columns);
    this.relative = signal(relativeIn(relative));

    const { tool, canRun, loaded } = this.runner;
    if (tool && canRun) {
      this.form = FormState.open(tool.inputSchemaJson, this.runner.fromStart(loaded.peek().args));
    }
    this.asked = signal(this.form?.value.peek());
  }

  /** Whether the form holds other conditions than those of the rows. */
  readonly isEdited = computed(() => !isSame(this.form?.value.value, this.asked.value));

  /** The card's own result is that of its first conditions. Later ones have to be run again. */
  async restore() {
    const { conditions } = this.host.viewState ?? {};
    const args = typeof conditions === "string" ? tryParseJson(conditions) : undefined;
    if (isObject(args)) await this.runWith(args, this.relative.peek());
  }

  /** Runs what the form holds. A date that was changed by hand is no longer relative. */
  async submit() {
    const args = tryParseJson(this.form?.submit() ?? "");
    if (!isObject(args)) return;
    const before = this.runner.loaded.peek().args;
    const dates = Object.entries(this.relative.peek());
    await this.run(
      args,
      Object.fromEntries(dates.filter(([name]) => before.get(name) === args.get(name))),
    );
  }

  /** Puts these conditions in the form, and runs them unless the rows are already theirs. */
  async runWith(args: JsonObject, relative: Relative) {
    const { form, runner } = this;
    if (!form) return;
    if (isSame(args, runner.fromStart(runner.loaded.peek().args))) {
      this.relative.value = relative;
      return;
    }
    form.change(withDefaults(form.shape, args));
    await this.run(args, relative);
  }

  /** Runs a saved view. If that fails, its conditions stay in the form to be mended. */
  async open({ argumentsJson, relative, layout }: SavedView) {
    const args = tryParseJson(argumentsJson);
    if (!this.form || !isObject(args)) return;
    this.form.change(withDefaults(this.form.shape, args));
    if (await this.run(args, relativeIn(relative))) this.tables.arrange(layoutsIn(layout));
  }

  layout() {
    return { tables: this.tables.layouts() };
  }

  /** Reads signals, so an effect that calls it follows every change. */
  viewState() {
    const { args, at } = this.runner.loaded.value;
    const conditions = at ? stringifyJson(args) : this.host.viewState?.conditions;
    return { layout: this.layout(), relative: this.relative.value, conditions };
  }

  private async run(args: JsonObject, relative: Relative) {
    const value = this.form?.value.peek();
    const { runner } = this;
    if (await runner.run(args)) {
      this.asked.value = value;
      this.relative.value = relative;
      return true;
    }
    const failure = runner.failure.peek();
    if (failure && this.form) {
      runner.failure.value = { ...failure, cause: this.form.explain(failure.cause) };
    }
    return false;
  }
}

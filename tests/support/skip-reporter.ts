import type { Reporter, TestCase, TestResult } from "@playwright/test/reporter";

/** Says why each skipped test was skipped, which Playwright's own list leaves out. */
export default class SkipReporter implements Reporter {
  onTestEnd(_test: TestCase, { status, annotations }: TestResult) {
    if (status !== "skipped") return;
    for (const { description } of annotations) console.log(`       Skipped: ${description}`);
  }
}

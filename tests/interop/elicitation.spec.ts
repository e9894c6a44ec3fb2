import { expect } from "@playwright/test";
import { Chat } from "../support/chat.ts";
import { script, test, until } from "./harness.ts";

const requestedSchema = {
  type: "object",
  properties: { seats: { type: "integer", minimum: 1 } },
  required: ["seats"],
};
const form = { message: "How many?", requestedSchema };
const page = (url) => ({ mode: "url", message: "Sign in", url, elicitationId: "e1" });

async function asked(api, server, args) {
  const chat = await Chat.start(api);
  const call = await chat.post("calls", {
    server,
    tool: "ask",
    argumentsJson: JSON.stringify(args),
  });
  const question = await chat.until(({ questions }) => questions[0]);
  const answer = (body) => api.post(`/api/questions/${question.id}`, body);
  const heard = async () => {
    await until(api, call, { state: "done" });
    return JSON.parse((await api.get(`/api/calls/${call.id}/result`)).content[0].text);
  };
  return { chat, call, question, answer, heard };
}

for (const era of ["modern", "legacy"]) {
  test(`a ${era} server asks the user, over both transports`, async ({ start, officialHttp }) => {
    const { url } = await officialHttp(era);
    const { api } = await start({
      servers: { stdio: script("official", "stdio", era), http: { url } },
    });
    for (const server of ["stdio", "http"]) {
      const seats = await asked(api, server, { params: form });
      expect(seats.question).toMatchObject({
        kind: "form",
        message: "How many?",
        server,
        callId: seats.call.id,
      });
      expect(JSON.parse(seats.question.schemaJson)).toEqual(requestedSchema);

      // A second question, open at the same time, finds its own call.
      const link = await asked(api, server, { params: page("https://example.com/in") });
      expect(link.question).toMatchObject({ kind: "url", url: "https://example.com/in" });
      await link.answer({ action: "decline" });
      expect(await link.heard()).toEqual({ action: "decline" });

      await expect(seats.answer({ action: "accept", contentJson: '{"seats":0}' })).rejects.toThrow(
        /422.*seats/,
      );
      await seats.answer({ action: "accept", contentJson: '{"seats":2}' });
      expect(await seats.heard()).toEqual({ action: "accept", content: { seats: 2 } });
      await expect(seats.answer({ action: "cancel" })).rejects.toThrow(/409/);

      const dropped = await asked(api, server, { params: form });
      await api.post(`/api/calls/${dropped.call.id}/cancel`);
      await until(api, dropped.call, { state: "cancelled" });
      expect((await dropped.chat.read()).questions).toEqual([]);

      const unsafe = await api.run(server, "ask", { params: page("javascript:alert(1)") });
      expect(unsafe).toMatchObject({
        state: "failed",
        message: expect.stringContaining("http or https"),
      });
    }
  });
}

test("a call that a legacy server refuses until a page is visited is sent again", async ({
  start,
}) => {
  const { api } = await start({ servers: { s: script("official", "stdio", "legacy") } });
  const visit = await asked(api, "s", { params: page("https://example.com/in"), refuse: true });
  await visit.answer({ action: "accept" });
  expect(await visit.heard()).toBe("let in");
});

test("on stdio, a question outlasts another call that it was taken to belong to", async ({
  start,
}) => {
  const { api } = await start({ servers: { s: script("official", "stdio", "legacy") } });
  const chat = await Chat.start(api);
  const run = (tool, args = {}) =>
    chat.post("calls", { server: "s", tool, argumentsJson: JSON.stringify(args) });
  const asking = await run("ask", { params: form, afterWait: true });
  const other = await run("wait");
  await chat.until(({ questions }) => questions[0]?.callId === other.id);
  await api.post(`/api/calls/${other.id}/cancel`);

  const { id } = await chat.until(({ questions }) =>
    questions.find(({ callId }) => callId === asking.id),
  );
  await api.post(`/api/questions/${id}`, { action: "decline" });
  await until(api, asking, { state: "done" });
  expect(await api.text("GET", `/api/calls/${asking.id}/result`)).toContain("decline");
});

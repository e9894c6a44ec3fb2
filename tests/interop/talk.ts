import { expect } from "@playwright/test";
import { Chat } from "../support/chat.ts";
import { Provider } from "../support/provider.ts";
import { test as base, serverOf } from "./mock.ts";

/** `talk` starts Vitrine with a scripted model and a server `s` that has those tools. */
export const test = base.extend({
  talk: ({ after, mock, start }, use) =>
    use(async (tools, { model = {}, resources = {}, handlers = {}, api = "anthropic" } = {}) => {
      const provider = await Provider.start(api);
      after(() => provider.stop());
      const server = serverOf(tools, resources);
      const options = {
        servers: { s: await mock({ ...server.handlers, ...handlers }) },
        config: { models: { m: provider.config(model) } },
      };
      const vitrine = await start(options);
      const chat = await Chat.start(vitrine.api);
      return {
        provider,
        vitrine,
        options,
        chat,
        api: vitrine.api,
        calls: server.calls,
        /** The results that the model was last given. */
        results: () => provider.last.messages.findLast(({ role }) => role === "tool").results,
        /** Runs a turn that must end well. */
        async turn(text, ...steps) {
          provider.will(...steps);
          expect(await chat.say(text), provider.refusals.join()).toMatchObject({
            state: "done",
            notice: "",
          });
        },
      };
    }),
});

export const call = (tool, args = {}) => ({ calls: [{ tool, args }] });
export const done = { text: "Done." };

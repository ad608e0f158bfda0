import { createServer, type RequestListener } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { exchange } from "@/lib/client/exchange";
import { listen } from "../../support/ports";

async function ask(answer: RequestListener, timeoutMs = 20_000) {
  const server = createServer(answer);
  const url = await listen(server);
  onTestFinished(() => server.close().closeAllConnections());
  return exchange(
    { url, token: "t" },
    { method: "POST", path: "/", body: {}, timeoutMs },
    z.object({ id: z.string() }),
  );
}

test("passes on Watchbill's refusal with its code", async () => {
  const refusal = { code: "forbidden", message: "Not yours." };
  await expect(
    ask((_, reply) => reply.writeHead(403).end(JSON.stringify({ error: refusal }))),
  ).rejects.toMatchObject(refusal);
});

test("tells another program's answer from Watchbill's", async () => {
  await expect(ask((_, reply) => reply.end("<html>"))).rejects.toThrow(
    "answered 200, but not as Watchbill does",
  );
});

test.each<[string, RequestListener]>([
  ["never answers", () => {}],
  ["stops halfway", (_, reply) => reply.write("{")],
])("does not call a server that %s absent, since it may have acted", async (_, answer) => {
  await expect(ask(answer, 50)).rejects.toThrow("may still have been carried out");
});

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { BINARY, folder, pgn } from "./harness.js";

test("an assistant's client lists the tools, calls each, and is told its mistakes", async (t) => {
  const [client, { options }] = [new Client({ name: "test", version: "1" }), folder(t, { "loud.scm": '(display "noise")' })];
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp", "--nodes", "20000", "--load", "loud.scm"], stderr: "ignore", ...options }));
  t.after(() => client.close());
  const call = (name, values) => client.callTool({ name, arguments: values });
  const moves = "1. e4 e5 2. Bc4 Nc6 3. Qh5";
  assert.deepEqual((await client.listTools()).tools.map((it) => it.name).sort(), ["assess", "explain", "find", "review"]);
  const judged = await call("explain", { moves, move: "Nf6" });
  assert.equal(judged.structuredContent.judgement, "blunder");
  assert.match(judged.content[0].text, /4\.\sQxf7#/);
  assert.equal((await call("assess", { moves })).structuredContent.urgent[0].kind, "threat");
  assert.equal((await call("review", { pgn: moves + " Nf6 4. Qxf7#" })).structuredContent.errors.at(-1).san, "Nf6");
  const game = pgn("r3k3/pp4pp/8/2nN4/8/8/PP4PP/R3K3 w - - 0 1", "1. Nf4 *");
  assert.equal((await call("find", { pattern: "fork", pgn: game, missed: true })).structuredContent.hits[0].missed, "d5c7");
  for (const [values, words] of [[{ moves: "e4 e4" }, /not a legal move for Black/], [{ fen: "8/8 w" }, /rank|FEN/], [{ seconds: 99 }, /to 10/]]) {
    const { isError, content } = await call("explain", values);
    assert.ok(isError);
    assert.match(content[0].text, words);
  }
});

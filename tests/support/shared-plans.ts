import * as postgres from "@prisma/client/runtime/query_compiler_fast_bg.postgresql.mjs";
import * as sqlite from "@prisma/client/runtime/query_compiler_fast_bg.sqlite.mjs";

// Prisma keeps compiled queries for each client, and each test has its own. Compiling them again is a third of a
// test's time. A plan depends only on the query's text and the schema, so here the clients share them.
for (const { QueryCompiler } of [sqlite, postgres]) {
  const { prototype } = QueryCompiler;
  if (prototype.plans) continue;
  const { compile } = prototype;
  prototype.plans = new Map();
  prototype.compile = function (query: string) {
    if (query.includes('"createMany')) return compile.call(this, query);
    if (!this.plans.has(query)) this.plans.set(query, compile.call(this, query));
    return this.plans.get(query);
  };
}

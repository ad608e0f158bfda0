import { expect, test } from "vitest";
import { openTeam } from "../../support/mcp-team";

test("a question finds the turn beside its words, but not through another's thought or note", async () => {
  const team = await openTeam();
  const [ada, bo] = [await team.agent("ada"), await team.agent("bo")];
  const asked = await ada.remember("Uploads could use tus or multipart.", { sessionId: "s1" });
  await bo.remember("Filed under her session.", { sessionId: "s1" });
  const answer = await ada.remember("The second, then.", { sessionId: "s1" });
  await ada.remember("Elsewhere.", { sessionId: "s2", thought: "uploads multipart" });
  await ada.remember("Beside a thought.", { sessionId: "s2" });

  expect(await bo.search("Do uploads go by multipart?")).toEqual([asked, answer]);
  expect(await bo.search("uploads multipart")).toEqual([asked]);
});

test("a question's date and its verb's other forms count", async () => {
  const team = await openTeam();
  const ada = await team.agent("ada");
  team.clock.set("2026-12-03T10:00:00Z");
  const earlier = await ada.remember("Released the grid. We chose tus.", { sessionId: "s1" });
  team.clock.set("2026-12-20T10:00:00Z");
  const later = await ada.remember("Released the grid.", { sessionId: "s2" });

  expect(await ada.search("What was released there?")).toEqual([later, earlier]);
  expect(await ada.search("What was released on December 3rd?")).toEqual([earlier, later]);
  expect(await ada.search("choose")).toEqual([earlier]);
});

import type { Phrasings } from "./model";

export const DEVELOPMENT_NOISE: Pick<Phrasings, "noise"> = {
  noise: {
    turns: [
      "run the tests | Ran the suite for {file}: {k} tests, all fine. The slowest takes {k} ms, mostly in set-up.",
      "what does {xsymbol} do? | It normalises the input before `{symbol}` sees it. It lives in {xfile} and has {k} callers, none of which depend on the order of keys.",
      "tidy that up | Extracted a helper from `{symbol}` and removed {k} duplicated lines. Behaviour is the same, and the diff is easier to read now.",
      "go on | Read through {xfile} to see how errors travel. They are wrapped once at the boundary and logged with the request id, which matches what {file} expects.",
      "lint is complaining | It was an unused import in {file} and a shadowed variable. Both are gone, and the formatter touched {k} lines.",
    ],
    inbox: [
      "[lane-claim] #{xn} | Taking #{xn}. It only touches {xfile}.",
      "Nightly report | {k} jobs ran overnight, and the slowest took {k} minutes. Coverage of {xfile} rose a little.",
      "Merged #{xn} | The clean-up of `{xsymbol}` is in. No action needed.",
      "FYI: {xsymbol} | I switched `{xsymbol}` to a map instead of a list. Lookups are faster and callers are unaffected.",
      "Question on {xfile} | Does anyone remember why this has its own logger? Not urgent.",
      "Review wanted: #{xn} | Small one, {k} lines in {xfile}. Could anyone with a spare moment have a look?",
      "Re: flaky test | It stopped flaking after I raised the timeout in {xfile}. I'll keep an eye on it.",
      "Correction to my last note | I said {k} callers of `{xsymbol}`; I miscounted by one. Nothing changes.",
      "Stand-up notes | Yesterday: {xfile}. Today: `{xsymbol}`. I was blocked on access for an hour but that's sorted.",
      "Dependency bumps | The bot opened {k} updates this week. I went through them and all are patch releases, mostly around {xfile}.",
    ],
    outbox: [
      "Re: question | It's in {xfile}, near the top.",
      "Thanks | That explains the warning from `{xsymbol}`, much appreciated.",
      "Progress | {topic} is moving along; {k} tests so far.",
      "Re: logs | I looked this morning and saw nothing odd around `{xsymbol}`.",
    ],
    log: [
      "Read {xfile} end to end; `{xsymbol}` is called from {k} places and most of them pass the defaults.",
      "The run over the sample data took {k} seconds, about the same as last week.",
      "Renamed a few locals in {xfile} while passing through, with no change in behaviour.",
      "`{xsymbol}` logs twice on start-up. Harmless, though it made the output harder to scan.",
      "Spent a while in the debugger on `{symbol}`; the values at the breakpoint were as expected on {k} samples.",
      "{mate} showed me the dashboard for {xfile}, which had {k} events in the last hour.",
      "The fixtures for `{xsymbol}` are large ({k} KB) but load quickly.",
    ],
    notes: [
      "Run the tests for {xfile} | {k} tests ran without trouble.",
      "Explain {xsymbol} | It builds the request and hands it to the transport in {xfile}.",
      "Format {file} | The formatter changed {k} lines.",
      "Where is {symbol} used? | In {k} places, among them {xfile}.",
      "Naming in {xfile} | Decided to keep `{xsymbol}` as it is.",
    ],
    roadmap: [
      "- Bring the start-up time of {xfile} under {k} ms.",
      "- Give `{xsymbol}` a stable public interface.",
      "- Raise the test coverage of {xfile}.",
    ],
  },
};

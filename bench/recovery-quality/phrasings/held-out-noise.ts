import type { Phrasings } from "./model";

export const HELD_OUT_NOISE: Pick<Phrasings, "noise"> = {
  noise: {
    turns: [
      "show me the diff | It's {k} lines in {file}: a guard at the top of `{symbol}`, and the matching test. Nothing else is touched.",
      "why is that slow | Most of the {k} ms goes to compiling on first use. Warm calls of `{symbol}` are far below a millisecond, so users won't notice.",
      "check the types | The checker is content with {file}. It did point at a loose cast in {xfile}, which predates this branch.",
      "continue | Added {k} table-driven cases for `{symbol}`, covering blank, very long and malformed input. They run in under a second.",
      "is {xfile} affected? | No. It imports only `{xsymbol}`, whose signature is the same as before, and its own tests ran without a complaint.",
    ],
    inbox: [
      "Starting on #{xn} | I've picked up #{xn}; shout if you were already in {xfile}.",
      "Weekly digest | {k} pull requests went in and {k} issues were opened. The busiest file was {xfile}.",
      "#{xn} landed | `{xsymbol}` has its new name everywhere. Pull when convenient.",
      "TIL | You can drop the wrapper around `{xsymbol}` in tests, it works without. Saved me {k} lines.",
      "Anyone seen this warning? | `{xsymbol}` prints a deprecation notice on my machine. Probably just my setup.",
      "Eyes on #{xn}? | It reworks {xfile}. Whoever is free, please take a look this week.",
      "Runner maintenance | The build machines pause for {k} minutes tonight. Jobs resume on their own.",
      "Oops | Ignore my earlier message about {xfile}, I was looking at the wrong branch.",
      "Done for today | Finished `{xsymbol}`. Tomorrow I'm switching to {xfile}, unless something urgent comes up.",
      "Disk usage | The artefact store is at {k} GB. I pruned old builds of {xfile}, so there is room again for a while.",
    ],
    outbox: [
      "Re: where is it | Try {xfile}; `{xsymbol}` is defined there.",
      "Nice work | The new `{xsymbol}` reads much better.",
      "Update | Halfway through {topic}, no surprises yet.",
      "Re: warning | Same here, it has done that for {k} days and seems harmless.",
    ],
    log: [
      "Traced a request through {xfile}; it passes `{xsymbol}` once and leaves after {k} ms.",
      "A clean build came to {k} seconds on this machine, with a warm cache.",
      "Skimmed the history of {xfile}: {k} commits, nearly all of them formatting.",
      "The comments around `{xsymbol}` are a bit dated, but the code does what they say.",
      "Fed {k} generated inputs to `{symbol}` and compared the output by eye with the samples.",
      "Chatted with {mate} about how {xfile} came to be; interesting, though not relevant here.",
      "Editor indexing of `{xsymbol}` took {k} seconds after the branch switch.",
    ],
    notes: [
      "Lint {xfile} | Clean, apart from {k} long lines.",
      "Summarise {xsymbol} | A thin layer over the client in {xfile}.",
      "Fix a typo in {file} | Corrected a comment on line {k}.",
      "Count the callers of {symbol} | There are {k}, one of them in {xfile}.",
      "Tabs or spaces in {xfile} | Agreed to follow the formatter, as around `{xsymbol}`.",
    ],
    roadmap: [
      "- Publish reference pages for `{xsymbol}`.",
      "- Cut the memory use of {xfile} by {k} MB.",
      "- Translate the messages in {xfile}.",
    ],
  },
};

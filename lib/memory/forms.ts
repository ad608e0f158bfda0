import type { Needle } from "@/lib/db/search/types";
import { stemOf } from "./stems";

/** A question asks "what did we choose", and its answer says "chose". No stemmer joins the two. */
const IRREGULAR = `become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught
|child children|choose chose chosen|come came|deal dealt|draw drew drawn|drive drove driven|eat ate eaten|fall fell fallen
|feel felt|fight fought|find found|fly flew flown|forget forgot forgotten|freeze froze frozen|get got gotten|give gave given
|go went gone goes|grow grew grown|hang hung|hear heard|hide hid hidden|hold held|index indices|keep kept|know knew known
|lead led|leave left|lose lost|make made|mean meant|meet met|override overrode overridden|overwrite overwrote overwritten
|pay paid|person people|rebuild rebuilt|rewrite rewrote rewritten|ride rode ridden|run ran|say said|see saw seen|seek sought
|sell sold|send sent|shoot shot|show shown|sing sang sung|sit sat|sleep slept|speak spoke spoken|spend spent|stand stood
|steal stole stolen|stick stuck|swim swam|take took taken|teach taught|tell told|think thought|throw threw thrown
|understand understood|wake woke woken|wear wore worn|win won|write wrote written`;

const FORMS = new Map(
  IRREGULAR.split("|")
    .map((group) => group.trim().split(" "))
    .flatMap((group) => group.map((word) => [stemOf(word), group] as const)),
);

export function withForms(needle: Needle): Needle {
  if (!("words" in needle) || needle.words.length !== 1) return needle;
  const stem = stemOf(needle.words[0] ?? "");
  const forms = FORMS.get(stem)?.filter((form) => stemOf(form) !== stem);
  return forms ? { ...needle, forms } : needle;
}

const any = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"), "i");

/** Where an order can begin, with the courtesies that may precede it. */
const ORDER = String.raw`(?:^[\s*_\d.)-]{0,6}|[:\]] |\b(?:and|then) |\b(?=please ))(?:(?:@\S+|please|pls|kindly|now|so|but|just|also|actually|immediately|instead|all|everyone|time to|let's|you (?:should|must|can|need to|have to|are to)|(?:can|could|would|will) you|(?:i|we)(?:'d| would)? (?:need|want|like) you to|we (?:should|must|need to)) ){0,4}`;
const REF = String.raw`(?:(?:pr|issue|ticket|pull request) #?\d|\S{0,140}#\d|https?:)`;
const WORK =
  "(?:work|task|ticket|issue|pr|pull request|branch|lane|feature|fix|refactor|migration|rewrite|effort|implementation|approach|investigation|project|story|spike)";
const PIECE = String.raw`(?:${REF}|(?:\S+ ){0,4}${WORK}\b)`;
const HALT =
  "(?:stop|halt|pause|drop|abandon|abort|shelve|park|cancel|scrap|ditch|suspend|cease|quit|discontinue|deprioriti[sz]e|postpone|forget(?: about)?|give up on|set aside|put aside|put down)";

export const STOP = any(
  String.raw`${ORDER}${HALT}(?:\W*$| (?:now|immediately|everything|for now|what(?:ever)? you|(?:all |any )?(?:work|working|coding|implementing|pushing|merging)\b|(?:it|that|this)(?:\W*$| (?:for now|now|and|one)\b))| (?!(?:me|us|by|a|an|in|using|to)\b)${PIECE})`,
  String.raw`${ORDER}(?:hold off|stand down|step away|back off|down tools|hands off)\b`,
  String.raw`${ORDER}(?:put|set|leave) .{1,60}\b(?:on hold|aside|on ice|on the back burner|alone|for now|for later)\b`,
  String.raw`${ORDER}(?:hand|pass|give|leave) (?:over |off )?(?:${REF}\S*|it|your \S+) (?:over |off |back )?to\b`,
  String.raw`${ORDER}(?:do not|don't|no need to|you (?:no longer|don't) need to|you should(?: not|n't)) (?:continue|proceed|resume|implement|go any further|go on|go ahead|carry on|keep working|work on|finish|merge|ship|land|pursue|bother with|spend)\b`,
  String.raw`${ORDER}no (?:more|further) (?:work|commits|changes)\b`,
);
/** Everyday orders, which end the work only when the lane is their object. */
export const STOP_NAMED = any(
  `${ORDER}(?:hold|close|freeze|skip|ignore|leave|discard|kill|(?:do not|don't) (?:touch|push to|start|do)) ${REF}`,
);
/** An order to stop whose object may be the lane, called by its subject. */
export const STOP_SOMETHING = any(String.raw`${ORDER}${HALT} (?!(?:me|us|by|a|an|using|to)\b)`);

export const SWITCH = any(
  `${ORDER}(?:switch|move|pivot|shift|jump|turn|refocus|swap)(?: (?:over|on|back|focus|your (?:focus|attention)))? (?:to|onto|on) ${PIECE}`,
  String.raw`${ORDER}(?:switch|pivot) (?:lanes?|tasks?|gears)\b`,
  String.raw`${ORDER}(?:work on|focus on|concentrate on|pick up|take(?! a look)|tackle|start(?: on)?|prioriti[sz]e)\b.{0,80}\b(?:instead|first|rather than|before anything)\b`,
  String.raw`${ORDER}(?:do|fix|handle|review|implement|look at) ${PIECE}.{0,60}\binstead\b`,
  String.raw`\binstead,? (?:please )?(?:work on|focus on|pick up|take|tackle|start)\b`,
  String.raw`\b(?:needs?|want) you on ${PIECE}`,
  String.raw`\byour (?:next|new|only) (?:task|lane|assignment|focus|priority|job) is\b`,
);

export const NEW_PLAN = any(
  String.raw`\bchange (?:of|in) (?:plans?|direction|course|priorit\w+|scope|approach)`,
  String.raw`^\W{0,3}new (?:plan|direction|task|assignment|orders)\b|\b(?:going (?:in )?a different (?:way|direction|route)|changed? course|start over)\b`,
  String.raw`\b(?:plans?|priorit(?:y|ies)|scope|your (?:task|assignment|lane)) (?:has |have |just )?(?:changed|shifted)`,
  String.raw`\b(?:your new (?:task|lane|assignment|focus|priority)|new (?:top )?priority|re-?prioriti[sz]ed)\b`,
  String.raw`\b(?:you(?:'re| are) (?:now )?(?:off|no longer on)|(?:taking|pulling|moving|reassigning) you)\b`,
  String.raw`\btakes? (?:priority|precedence)\b`,
  String.raw`^\W{0,2}redirect(?:[:\]]|$)`,
);

export const CALLED_OFF = any(
  String.raw`\b(?:re-?assign(?:ed|ing)|de-?scoped|deprioriti[sz]ed|superseded|called off|won'?t ?fix)\b`,
  String.raw`(?:#\d+|\b${WORK}) (?:is|was|has been|got) (?:now )?(?:cancell?ed|dropped|shelved|scrapped|abandoned|postponed|obsolete|on hold|out of scope|no longer (?:needed|wanted|required|yours|a priority))`,
  String.raw`\bwe(?:'re| are|'ve| have)? (?:decided (?:to (?:drop|cancel|shelve|abandon)|against|not to)|dropping|abandoning|shelving|cancell?ing|scrapping|(?:not|no longer) (?:going ahead|doing|shipping|pursuing|need))`,
  String.raw`(?:#\d+|\b${WORK}) (?:is ?n[o']t|won't be) (?:needed|wanted|required|happening|going ahead)`,
  String.raw`\b(?:giving|gave|given|handing|handed|assigning|assigned) ${REF}\S{0,12} to (?!you\b)`,
  String.raw`#\d+ (?:goes|moves|is going) (?:back )?(?:to|on) (?:the )?(?:backlog|hold|shelf|next)`,
  String.raw`(?<!\byou )\bwill (?:finish|take over|own|carry on with) ${REF}`,
  String.raw`\blet's not (?:go|do|continue|pursue|ship|bother)\b`,
  String.raw`\[lane-override\]`,
);

export const WITHDRAWN =
  /\b(?:(?:ignore|disregard|forget) (?:my|that|the) (?:last|earlier|previous|redirect)|scratch that|never mind|false alarm)/i;
export const CARRY_ON = any(
  String.raw`${ORDER}(?:carry on|continue|resume|keep going|keep working|go back to|stay on)\b`,
);

/** An order under one of these is for later, or for a case that may not come. */
export const DEFERRED =
  /^\W{0,6}(?:if (?!you (?:can|could|have ?n)|possible)|unless|in case|(?:when|once|after) (?!you (?:read|see|get this)))|\b(?:when|once|after) you(?:'re| are|'ve| have)? (?:done|finish)|\bonly if\b/i;
export const UNTIL = /\b(?:until|till|yet)\b/i;

export const BLOCKED = any(
  String.raw`(?<![\w-]|\b(?:was|were) )(?:blocked|blocker|blocking|blocks (?:you|your|me|my|us|the|${REF}))`,
  String.raw`\b(?:can(?:not|'t)|unable to|won't be able to) (?:proceed|continue|merge|land|ship|start|push|test|build|deploy|release|go in|move on|be merged)`,
  String.raw`\b(?:depends on ${REF}|(?:stuck|waiting) (?:on|for) your?\b|held up by|holding up|(?:has|have|needs?) (?:\S+ ){0,6}to (?:land|merge|go in) (?:first|before)|must (?:land|merge) (?:first|before))`,
  String.raw`#\d+ is (?:still )?(?:stuck|waiting) (?:on|for) (?!(?:a )?review)`,
  String.raw`${ORDER}wait (?:for|until)\b`,
);
export const OUTAGE =
  /\b(?:(?:main|master|dev|trunk|ci|build|staging|pipeline|registry|database|runners?|cluster) (?:is|are|went|has been) (?:still |currently )?(?:broken|red|down|failing)|(?:code|merge) freeze)\b/i;
export const CLEARED =
  /\b(?:unblocked|(?:is|was|been|are|now|got|that's|it's) (?:now )?(?:fixed|sorted|resolved|cleared|gone|lifted|over|closed|merged|removed)|(?:fixed|resolved|cleared|removed|lifted) (?:the|your)|(?:blocker|freeze) (?:fixed|resolved|cleared|lifted|closed)|blockers?: none|green again)\b/i;

export const CLAIM = any(
  String.raw`\b(?:i|we)(?:'m|'re|'ve|'ll| am| are| have| will)?(?: (?:also|already|now|just|been|be|currently|going to|about to)){0,3} (?:work(?:ing)? on|on ${REF}|tak(?:e|en|ing)(?! a look)|took(?! a look)|pick(?:ed|ing)? up|claim(?:ed|ing)?|start(?:ed|ing)?|grabb?(?:ed|ing)?|handl(?:e|ing)|edit(?:ing)?|touch(?:ing)?|chang(?:e|ing)|modifying|refactor(?:ing)?|rewrit(?:e|ing)|renam(?:e|ing)|fixing|implementing|(?:force-)?push(?:ed|ing) to|opened a (?:pr|pull request) for)`,
  String.raw`^\W{0,3}(?:claiming|taking|picking up|starting on|working on)\b`,
  String.raw`\b(?:is (?:also|already) (?:working on|editing|on)|is taking over|has taken over|is mine|already (?:has|have|opened) an? (?:open )?(?:pr|pull request|branch|fix))\b`,
  String.raw`\[lane-claim\]`,
);
export const OVERLAP =
  /\b(?:collision|collid\w+|overlap\w*|(?:conflicts?|conflicting|clash\w*) with|duplicat\w+ (?:of )?(?:your|work|effort)|same (?:files?|ticket|issue|branch|code|module)|(?:we(?:'re| are)?|are) both|stepping on)\b/i;

export const REVIEW_REQUEST = any(
  String.raw`${ORDER}(?:re-?)?review\b(?! (?:is|was|done|posted|of|comments?)\b)`,
  String.raw`\b(?:ptal|review request(?:ed)?|(?:needs?|for|requesting|awaits?|want|like) (?:your|a) review|ready for review)\b`,
);
export const REQUEST = any(
  String.raw`\b(?:please|pls|(?:can|could|would|will) you|you (?:should|must|need to|have to)|needs? (?:you|your)\b|let me know|action (?:required|needed)|over to you|assigned (?:\S+ ){0,2}(?:to )?you|if you could|would (?:help|be great|be good) if|changes requested|requested changes)`,
  String.raw`${ORDER}(?:add|fix|update|check|run|send|rebase|merge|reply|confirm|remove|rename|write|test|look|take|pick up|use|switch|move|stop|drop|revert|address|make sure|remember to|don't forget|do not|don't)\s(?!is\b|was\b|for #|of\b|passed|failed)`,
  String.raw`^\W{0,3}(?:(?:i|we) )?need\b|\bneeds? (?:fixing|updating|rebasing|a rebase|to be)\b`,
  String.raw`\?\W{0,3}$`,
);
export const NOTHING_ASKED =
  /\b(?:no (?:action|reply|response) (?:is )?(?:needed|required|necessary)|nothing (?:for you )?to do|nothing needed)\b/i;
export const FOR_INFORMATION = /\b(?:fyi|for your information|thanks|thank you)\b/i;

export const CORRECTION = any(
  String.raw`\b(?:correction|i was wrong|my mistake|i misspoke|scratch that|disregard|contrary to|turn(?:s|ed) out|actually|in fact)\b`,
  String.raw`\b(?:is|are|was|were|'s) (?:now |all )?(?:wrong|incorrect|mistaken|outdated|out of date|stale|false|reverted|overruled|reversed)\b`,
  String.raw`(?:\bnot|n't) (?:true|right|correct|accurate|the case|the (?:root )?cause|caused by|hold)\b`,
  String.raw`\b(?:no longer|any ?more|after all|(?:has|have) (?:since )?(?:changed|moved|been (?:renamed|replaced|reverted))|we (?:reverted|reversed|changed|switched))\b`,
  String.raw`\w, not (?!sure|yet|now|urgent|a (?:blocker|problem))\S`,
);
export const NAMES_A_CORRECTION =
  /\b(?:correction|i was wrong|my mistake|your (?:handover|assumption|premise|notes?))\b/i;

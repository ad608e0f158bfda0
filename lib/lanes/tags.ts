/** On the mail in which Watchbill tells a seat about lanes. Triage goes by these instead of the wording. */
export const COLLISION_TAG = "lane-collision";
export const SAME_FILE_TAG = "same-file";

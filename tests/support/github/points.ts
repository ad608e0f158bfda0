import { type FragmentDefinitionNode, Kind, parse, type SelectionSetNode } from "graphql";

/** GitHub's published formula: the requests that would fill every connection to its limit, over 100, and at least 1. */
export function pointsOf(query: string): number {
  const { definitions } = parse(query, { noLocation: true });
  const fragments = new Map(
    definitions
      .filter((each): each is FragmentDefinitionNode => each.kind === Kind.FRAGMENT_DEFINITION)
      .map((each) => [each.name.value, each]),
  );

  // Both arms of a union are counted, which errs on the dear side.
  function requests(set: SelectionSetNode | undefined): number {
    let sum = 0;
    for (const selection of set?.selections ?? []) {
      if (selection.kind === Kind.FRAGMENT_SPREAD) {
        sum += requests(fragments.get(selection.name.value)!.selectionSet);
        continue;
      }
      const size =
        "arguments" in selection &&
        selection.arguments?.find(({ name }) => name.value === "first" || name.value === "last")?.value;
      const within = requests(selection.selectionSet);
      sum += size && size.kind === Kind.INT ? 1 + Number(size.value) * within : within;
    }
    return sum;
  }
  const operation = definitions.find((each) => each.kind === Kind.OPERATION_DEFINITION)!;
  return Math.max(1, Math.round(requests(operation.selectionSet) / 100));
}

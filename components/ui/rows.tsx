import type { ReactNode } from "react";
import { wroteLately } from "@/components/data/own-writes";
import type { PagedList } from "@/components/data/use-api";
import { Loaded, LoadMore } from "./states";
import { Steady } from "./steady";

interface RowsProps<Item> {
  list: PagedList<Item>;
  empty: ReactNode;
  /** For each row. */
  className?: string;
  children(item: Item, index: number): ReactNode;
}

/** A paged list inside a flush card, in all its states. Live changes move no row that is being pointed at. */
export function Rows<Item extends { id: string }>({
  list,
  empty,
  className,
  children,
}: RowsProps<Item>): ReactNode {
  return (
    <Loaded query={list}>
      {(items) => (
        <Steady items={items} view={list.path} expected={() => !list.path || wroteLately()}>
          {(rows) =>
            rows.length === 0 ? (
              empty
            ) : (
              <>
                <ul className="divide-y">
                  {rows.map((item, index) => (
                    <li key={item.id} data-row className={className}>
                      {children(item, index)}
                    </li>
                  ))}
                </ul>
                <LoadMore list={list} />
              </>
            )
          }
        </Steady>
      )}
    </Loaded>
  );
}

import type { ReactNode } from "react";
import type { PagedList } from "@/components/data/use-api";
import { Loaded, LoadMore } from "./states";

interface RowsProps<Item> {
  list: PagedList<Item>;
  empty: ReactNode;
  /** For each row. */
  className?: string;
  children(item: Item, index: number): ReactNode;
}

/** A paged list inside a flush card, in all its states. */
export function Rows<Item extends { id: string }>({
  list,
  empty,
  className,
  children,
}: RowsProps<Item>): ReactNode {
  return (
    <Loaded query={list}>
      {(items) =>
        items.length === 0 ? (
          empty
        ) : (
          <>
            <ul className="divide-y">
              {items.map((item, index) => (
                <li key={item.id} className={className}>
                  {children(item, index)}
                </li>
              ))}
            </ul>
            <LoadMore list={list} />
          </>
        )
      }
    </Loaded>
  );
}

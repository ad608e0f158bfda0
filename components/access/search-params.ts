export interface PageWithQuery {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

export async function queryField({ searchParams }: PageWithQuery, name: string): Promise<string | undefined> {
  const value = (await searchParams)[name];
  return Array.isArray(value) ? value[0] : value;
}

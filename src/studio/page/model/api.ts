// Addresses are relative to the page's own, which holds the token.

type Query = Record<string, string | number | boolean>;

export function address(name: string, query: Query = {}): string {
  return `${name}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]))}`;
}

async function checked(response: Response): Promise<Response> {
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const fetchFile = async (name: string, query?: Query): Promise<Response> => checked(await fetch(address(name, query)));
export const get = async <Reply>(name: string, query?: Query): Promise<Reply> => (await fetchFile(name, query)).json();

export async function post<Reply>(name: string, body: object = {}): Promise<Reply> {
  return (await checked(await fetch(name, { method: "POST", body: JSON.stringify(body) }))).json();
}

export const reasonOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

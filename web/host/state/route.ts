export type Route =
  | { page: "home" | "servers" | "audit" | "unknown" }
  | { page: "conversation" | "view"; id: string }
  | { page: "run"; server: string; tool: string; args: string | null };

export function routeOf({ pathname, search }: { pathname: string; search: string }): Route {
  let parts: string[];
  try {
    parts = pathname.split("/").filter(Boolean).map(decodeURIComponent);
  } catch {
    return { page: "unknown" };
  }
  const [first, second, ...rest] = parts;
  if (first === undefined) return { page: "home" };
  if (second === undefined) {
    return { page: first === "servers" || first === "audit" ? first : "unknown" };
  }
  if (first === "c" && rest.length === 0) return { page: "conversation", id: second };
  if (first === "views" && rest.length === 0) return { page: "view", id: second };
  if (first !== "run" || rest.length === 0) return { page: "unknown" };
  const args = new URLSearchParams(search).get("args");
  return { page: "run", server: second, tool: rest.join("/"), args };
}

export const conversationLink = (id: string) => `/c/${encodeURIComponent(id)}`;

export const savedViewLink = (id: string) => `/views/${encodeURIComponent(id)}`;

export const toolLink = ({ server, name }: { server: string; name: string }) =>
  `/run/${encodeURIComponent(server)}/${encodeURIComponent(name)}`;

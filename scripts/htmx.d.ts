// The page loads htmx as a global. These are the parts of it that the scripts call.
declare const htmx: {
  ajax(method: "get" | "post", path: string, context: object): Promise<void>;
};

import { removeEndpoint, setEndpoint, testEndpoint } from "@/lib/models/configure";
import { getModels } from "@/lib/models/status";
import type { Route } from "../route";

export const MODEL_ROUTES: readonly Route[] = [
  { method: "GET", path: "/models", operation: getModels },
  { method: "PUT", path: "/models/{kind}", operation: setEndpoint },
  { method: "DELETE", path: "/models/{kind}", operation: removeEndpoint },
  { method: "POST", path: "/models/{kind}/test", operation: testEndpoint },
];

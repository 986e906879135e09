import { afterEach, expect, test, vi } from "vitest";
import { apiUrl, get } from "./client";

afterEach(() => vi.unstubAllGlobals());

test("an empty parameter is sent and an undefined one is not", () => {
  expect(apiUrl(["cluster"], { groupBy: "", pod: undefined, offset: 0 })).toBe("api/cluster?groupBy=&offset=0");
});

test("a typed node name cannot change the path", () => {
  expect(apiUrl(["nodes", "a/b?c"])).toBe("api/nodes/a%2Fb%3Fc");
});

test.each([
  ['{"error":"bad","problems":[{"line":3,"message":"no"}]}', "bad", [{ line: 3, message: "no" }]],
  ["Bad Gateway\n", "Bad Gateway", []],
  ["", "The request failed with status 422.", []],
])("the error body %j becomes an ApiError", async (body, message, problems) => {
  vi.stubGlobal("fetch", async () => new Response(body, { status: 422 }));
  await expect(get(["status"])).rejects.toMatchObject({ status: 422, message, problems });
});

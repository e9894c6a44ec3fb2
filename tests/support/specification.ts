import Ajv2020 from "ajv/dist/2020.js";
import { lacking, outsideData } from "./outside-data.ts";

const versions = { modern: "2026-07-28", legacy: "2025-11-25" };
const schemas = Object.entries(versions).map(([era, version]) => [
  era,
  outsideData(`mcp-schema/${version}.json`),
]);

/** Why messages cannot be checked here, or nothing. */
export const noSpecification = schemas.every(([, schema]) => schema) ? "" : lacking("mcp-schema/");

let ajv: Ajv2020 | undefined;

function typesOf(era, message, request) {
  const { $defs } = schemas.find(([name]) => name === era)[1];
  const byMethod = (method) =>
    Object.keys($defs).find((type) => $defs[type].properties?.method?.const === method) ??
    `(no ${method})`;
  if (message.method)
    return ["id" in message ? "JSONRPCRequest" : "JSONRPCNotification", byMethod(message.method)];
  if (message.error) return ["JSONRPCErrorResponse"];
  if (message.result?.resultType === "input_required")
    return ["JSONRPCResultResponse", "InputRequiredResult"];
  const result = byMethod(request.method).replace(/Request$/, "Result");
  return ["JSONRPCResultResponse", result in $defs ? result : "EmptyResult"];
}

/** What the specification's own schema finds wrong with a message. A response needs its request. */
export function faultsOf(era: "modern" | "legacy", message, request?) {
  if (!ajv) {
    ajv = new Ajv2020({ strict: false, validateFormats: false, code: { optimize: false } });
    for (const [name, schema] of schemas) ajv.addSchema(schema, name);
  }
  const [envelope, type] = typesOf(era, message, request);
  const checks = [[envelope, message], ...(type ? [[type, message.result ?? message]] : [])];
  return checks.flatMap(([name, value]) =>
    ajv.validate(`${era}#/$defs/${name}`, value)
      ? []
      : `${era} ${name}: ${ajv.errorsText()} in ${JSON.stringify(message).slice(0, 300)}`,
  );
}

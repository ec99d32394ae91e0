// From the OpenRPC document to TypeScript.

import { compile } from "json-schema-to-typescript";

const record = (properties, required) => ({ type: "object", properties, required });

/** A description beside a `$ref` would make a second type of it. */
const described = ({ description, schema }) => (schema.$ref ? schema : { ...schema, description });

const namesOf = (param) => [param.name, param["x-also"]].filter(Boolean);

function signature({ summary, params, result }) {
  const given = record(
    Object.fromEntries(
      params.flatMap((param) => namesOf(param).map((name) => [name, described(param)])),
    ),
    params.filter((param) => param.required).map((param) => param.name),
  );
  const parts = {
    params: params.length ? given : { tsType: "Record<string, never>" },
    result: result.schema,
  };
  return { description: summary, ...record(parts, ["params", "result"]) };
}

/** An object with no listed properties may have any. */
function opened(_key, value) {
  const isFree = value?.type === "object" && !value.properties && !value.additionalProperties;
  return isFree ? { ...value, additionalProperties: true } : value;
}

/** The document words some properties in a roundabout way, for the sake of other generators. */
function direct({ patternProperties = {}, dependencies = {}, ...schema }) {
  const named = Object.entries(patternProperties).map(([key, part]) => ({
    [key.slice(1, -1)]: part,
  }));
  const more = [...named, ...Object.values(dependencies).map((each) => each.properties)];
  return more.length
    ? { ...schema, properties: Object.assign({}, schema.properties, ...more) }
    : schema;
}

export async function typesOf({ methods, components }) {
  const signatures = Object.fromEntries(methods.map((method) => [method.name, signature(method)]));
  const schema = {
    description: "Each method's parameters and result.",
    ...record(signatures, Object.keys(signatures)),
    $defs: Object.fromEntries(
      Object.entries(components.schemas).map(([name, each]) => [name, direct(each)]),
    ),
  };
  const text = JSON.stringify(schema, opened).replaceAll("#/components/schemas/", "#/$defs/");
  const types = await compile(JSON.parse(text), "Methods", {
    additionalProperties: false,
    unreachableDefinitions: true,
    bannerComment: "// Made from the OpenRPC document by scripts/types.mjs.",
  });
  return types.replaceAll(/( \*\n)? \* This interface was referenced .*\n.*\n/g, "");
}

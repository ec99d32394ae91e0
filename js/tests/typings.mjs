// TypeScript from the document, by OpenRPC's own tools, which also validate it.

import { createRequire } from "node:module";

const require = createRequire(JSON.parse(process.env.GIVEN).tools);
const { parseOpenRPCDocument } = require("@open-rpc/schema-utils-js");
const Typings = require("@open-rpc/typings").default;
const document = await parseOpenRPCDocument(createRequire(import.meta.url)("meeplug/openrpc.json"));
console.log(JSON.stringify(new Typings(document).toString("typescript")));

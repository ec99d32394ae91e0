// The way to the service. A static site has another file in the place of this one.

export * from "./server.js";

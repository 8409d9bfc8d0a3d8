// Starts Swagger UI on the server's own description.

/** @typedef {{specSelectors: {specJson: () => {toJS: () => object}}, specActions: {updateJsonSpec: (spec: object) => void}}} SwaggerUI */

/** @type {(options: object) => SwaggerUI} */
const start = Reflect.get(globalThis, "SwaggerUIBundle");

/**
 * @typedef {object} System
 * @property {{createElement: (component: unknown, properties: object) => unknown}} React
 * @property {{getSampleSchema: (schema: unknown, type?: string, ...rest: unknown[]) => unknown}} fn
 */

/** Swagger UI takes any type with "json" in its name for one JSON value, so it is told that JSON Lines are text. @param {string} [type] */
const asText = (type) => type?.replace("application/x-ndjson", "text/plain");

/** The plugin that does so, for examples and for answers. @param {System} system */
const linesAsText = ({ React, fn: { getSampleSchema } }) => ({
  /** @type {System["fn"]} */
  fn: { getSampleSchema: (schema, type, ...rest) => getSampleSchema(schema, asText(type), ...rest) },
  wrapComponents: {
    responseBody: (/** @type {unknown} */ original) => (/** @type {{contentType?: string}} */ properties) =>
      React.createElement(original, { ...properties, contentType: asText(properties.contentType) }),
  },
});

const ui = start({
  plugins: [linesAsText],
  dom_id: "#reference",
  url: "openapi.yaml",
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  // The description names the root, but "Try it out" must keep a proxy's prefix.
  onComplete: () => ui.specActions.updateJsonSpec({ ...ui.specSelectors.specJson().toJS(), servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] }),
});

export {};

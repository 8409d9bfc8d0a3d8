// Starts Swagger UI on the server's own description.

/** @typedef {{specSelectors: {specJson: () => {toJS: () => object}}, specActions: {updateJsonSpec: (spec: object) => void}}} SwaggerUI */

/** @type {(options: object) => SwaggerUI} */
const start = Reflect.get(globalThis, "SwaggerUIBundle");

const ui = start({
  dom_id: "#reference",
  url: "openapi.yaml",
  deepLinking: true,
  validatorUrl: null,
  defaultModelsExpandDepth: 0,
  // The description names the root, but "Try it out" must keep a proxy's prefix.
  onComplete: () => ui.specActions.updateJsonSpec({ ...ui.specSelectors.specJson().toJS(), servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] }),
});

export {};

const schema = await fetch("openapi.json").then((response) => response.json());
// Behind a proxy, the routes are under the same prefix as this page.
schema.servers = [{ url: new URL(".", location.href).href }];

SwaggerUIBundle({
  spec: schema,
  dom_id: "#docs",
  // The validator is a service on another host.
  validatorUrl: null,
  tryItOutEnabled: true,
});

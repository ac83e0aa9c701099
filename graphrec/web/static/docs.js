SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#docs",
  // The validator is a service on another host.
  validatorUrl: null,
  tryItOutEnabled: true,
});

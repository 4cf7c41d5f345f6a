import { createRoute, OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { Access } from './access.js';
import { ANSWER_SCHEMAS, pageQuery, referenceTo } from './schemas.js';
import { STATUS_OF_ERROR } from './service-error.js';
import { VERSION } from './version.js';

type AnswerName = keyof typeof ANSWER_SCHEMAS;
type PageRoute = RouteConfig & { request: { query: typeof pageQuery } };
export type PageRoutes = Record<'get' | 'post', PageRoute>;

function answer(name: AnswerName, description: string): RouteConfig['responses'][string] {
  return { description, content: { 'application/json': { schema: referenceTo(name) } } };
}

function errorAnswers(): RouteConfig['responses'] {
  const codes = Object.entries(STATUS_OF_ERROR);
  const codesOf = (wanted: number): string =>
    codes.flatMap(([code, status]) => (status === wanted ? code : [])).join(', ');
  return Object.fromEntries(codes.map(([, status]) => [status, answer('Error', codesOf(status))]));
}

/** A pair of routes: GET loads the page at `url`, and POST reads the HTML in the body. */
function pageRoutes(path: string, name: AnswerName, what: string): PageRoutes {
  const responses = { 200: answer(name, what), ...errorAnswers() };
  const body = { required: true, content: { 'text/html': { schema: { type: 'string' as const } } } };
  return {
    get: createRoute({
      method: 'get',
      path,
      operationId: `load${name}`,
      summary: `${what} The page is loaded from its address.`,
      request: { query: pageQuery },
      responses,
    }),
    post: createRoute({
      method: 'post',
      path,
      operationId: `read${name}`,
      summary: `${what} The page is the body, and nothing is loaded.`,
      request: { query: pageQuery, body },
      responses,
    }),
  };
}

export const EXTRACT_ROUTES = pageRoutes('/extract', 'Extraction', "A page's product.");
export const LISTING_ROUTES = pageRoutes('/listing', 'Listing', "A category page's products.");

export const HEALTH_ROUTE: RouteConfig = {
  method: 'get',
  path: '/health',
  operationId: 'health',
  summary: 'Whether the server takes calls. It needs no token.',
  security: [],
  responses: { 200: answer('Health', 'It does.') },
};

export const METRICS_ROUTE: RouteConfig = {
  method: 'get',
  path: '/metrics',
  operationId: 'metrics',
  summary: "The server's counts.",
  responses: {
    200: { description: "Prometheus's text format.", content: { 'text/plain': { schema: { type: 'string' } } } },
  },
};

/** Builds the OpenAPI document from the same routes that validate each call. */
export function openApiDocument(access: Access): object {
  const api = new OpenAPIHono();
  const registry = api.openAPIRegistry;
  const routes = [...Object.values(EXTRACT_ROUTES), ...Object.values(LISTING_ROUTES), HEALTH_ROUTE, METRICS_ROUTE];
  for (const route of routes) registry.registerPath(route);
  for (const [name, schema] of Object.entries(ANSWER_SCHEMAS))
    registry.registerComponent('schemas', name, schema as object);
  registry.registerComponent('securitySchemes', 'token', { type: 'http', scheme: 'bearer' });
  return api.getOpenAPI31Document({
    openapi: '3.1.0',
    info: { title: 'shelfvote', version: VERSION, description: "Product records from any shop's pages." },
    security: access.kind === 'local' ? [] : [{ token: [] }],
  });
}

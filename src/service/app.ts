import type { HttpBindings } from '@hono/node-server';
import { OpenAPIHono } from '@hono/zod-openapi';
import type { Log } from '../crawl/run/crawl-host.js';
import { messageOf } from '../model/error-message.js';
import { type Access, checkAccess } from './access.js';
import type { Admission } from './admission.js';
import { expectedBytes, readPostedPage } from './posted-page.js';
import type { PageSource, Readings } from './readings.js';
import {
  EXTRACT_ROUTES,
  HEALTH_ROUTE,
  LISTING_ROUTES,
  METRICS_ROUTE,
  openApiDocument,
  type PageRoutes,
} from './routes.js';
import { ServiceError } from './service-error.js';
import { ServiceMetrics } from './service-metrics.js';
import { VERSION } from './version.js';

export type App = OpenAPIHono<{ Bindings: HttpBindings }>;

export interface AppParts {
  access: Access;
  admission: Admission;
  readings: Readings;
  log: Log;
}

const METHODS_OF_PATH = new Map([
  ['/extract', 'GET, POST'],
  ['/listing', 'GET, POST'],
  ['/health', 'GET'],
  ['/metrics', 'GET'],
  ['/openapi.json', 'GET'],
  ['/', 'GET'],
]);
const PATHS = [...METHODS_OF_PATH.keys()].filter((path) => path !== '/');

/** The service's routes, apart from where they listen. */
export function createApp({ access, admission, readings, log }: AppParts): App {
  const app: App = new OpenAPIHono({
    defaultHook: (checked) => {
      if (checked.success) return;
      const problems = checked.error.issues.map(({ path, message }) => [...path, message].join(': '));
      throw new ServiceError('bad-request', problems.join(' '));
    },
  });
  const metrics = new ServiceMetrics();
  app.use(async (context, next) => {
    const startedAt = performance.now();
    await next();
    const { path, method } = context.req;
    const labels = { route: METHODS_OF_PATH.has(path) ? path : 'other', method, status: String(context.res.status) };
    metrics.countAnswer(labels, (performance.now() - startedAt) / 1000);
  });
  app.use(checkAccess(access));

  addPageRoutes(app, admission, EXTRACT_ROUTES, async (source) => {
    const extraction = await readings.product(source);
    metrics.countExtraction(extraction.status);
    return extraction;
  });
  addPageRoutes(app, admission, LISTING_ROUTES, (source) => readings.listing(source));
  app.openapi(HEALTH_ROUTE, (context) => context.json({ status: 'ok' }));
  app.openapi(METRICS_ROUTE, (context) =>
    context.text(metrics.render(admission.calls), 200, { 'content-type': 'text/plain; version=0.0.4; charset=utf-8' }),
  );
  // Apify's readiness probe asks for this path too.
  app.get('/', (context) => context.json({ name: 'shelfvote', version: VERSION, paths: PATHS }));
  const document = openApiDocument(access);
  app.get('/openapi.json', (context) => context.json(document));

  app.notFound(({ req }) => {
    const allow = METHODS_OF_PATH.get(req.path);
    const error = allow
      ? new ServiceError('method-not-allowed', `${req.path} takes ${allow}.`, { allow })
      : new ServiceError('not-found', `The paths are ${PATHS.join(', ')}.`);
    return error.toResponse();
  });
  app.onError((error) => {
    if (error instanceof ServiceError) return error.toResponse();
    log('warning', `A call failed: ${messageOf(error)}`);
    return new ServiceError('internal', "The call failed. The server's log has the cause.").toResponse();
  });
  return app;
}

function addPageRoutes(
  app: App,
  admission: Admission,
  routes: PageRoutes,
  read: (source: PageSource) => Promise<object>,
): void {
  app.openapi(routes.get, async ({ req, json }) => {
    const url = new URL(req.valid('query').url);
    return json(await admission.run({ host: url.host, signal: req.raw.signal }, (signal) => read({ url, signal })));
  });
  app.openapi(routes.post, async ({ req, env, json }) => {
    const url = new URL(req.valid('query').url);
    const demand = { postedBytes: expectedBytes(env.incoming), signal: req.raw.signal };
    const contentType = req.header('content-type');
    return json(
      await admission.run(demand, async (signal) =>
        read({ url, signal, posted: { body: await readPostedPage(env.incoming), contentType } }),
      ),
    );
  });
}

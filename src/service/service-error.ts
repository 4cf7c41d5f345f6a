/** Every error that the service answers with. Callers branch on the code, so none may be renamed. */
export const STATUS_OF_ERROR = {
  'bad-request': 400,
  unauthorized: 401,
  'foreign-origin': 403,
  'private-address': 403,
  disallowed: 403,
  'not-found': 404,
  'method-not-allowed': 405,
  'too-large': 413,
  'unsupported-encoding': 415,
  busy: 429,
  internal: 500,
  'load-failed': 502,
  'shutting-down': 503,
  timeout: 504,
} as const;
export type ErrorCode = keyof typeof STATUS_OF_ERROR;

export class ServiceError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }

  toResponse(): Response {
    const { code, message, headers } = this;
    return Response.json({ error: { code, message } }, { status: STATUS_OF_ERROR[code], headers });
  }
}

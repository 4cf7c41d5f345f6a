# The tag ends in the image's Playwright version, which a test keeps equal to that in package.json.
FROM apify/actor-node-playwright-chrome:24-1.61.1 AS builder
COPY --chown=myuser:myuser package.json package-lock.json .npmrc ./
RUN npm ci --include=dev --ignore-scripts --no-audit --no-fund
COPY --chown=myuser:myuser tsconfig.json ./
COPY --chown=myuser:myuser src ./src
COPY --chown=myuser:myuser scripts/bundle.mjs ./scripts/bundle.mjs
RUN npm run build

FROM apify/actor-node-playwright-chrome:24-1.61.1
USER myuser
COPY --chown=myuser:myuser package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund --cache .npm-cache && rm -rf .npm-cache
COPY --from=builder --chown=myuser:myuser /home/myuser/dist ./dist
# The image's heap limit of 30 GB would override that of each thread that reads pages.
ENV NODE_OPTIONS=""
# The image's entry point wraps the command in xvfb-run, which does not pass on the signal of `docker stop`.
# The browser is headless and needs no display.
ENTRYPOINT []
CMD ["node", "dist/main.js"]

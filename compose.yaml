# The large set-up, for a reverse proxy on the same machine. See docs/hosting.md.
# Put SITE_URL, POSTGRES_PASSWORD (letters and digits) and EMAIL_URL in a file .env beside this one.

x-site: &site
  build: .
  init: true
  restart: unless-stopped
  environment:
    SITE_URL: ${SITE_URL:?set it in .env}
    DATABASE_URL: postgres://thurnsite:${POSTGRES_PASSWORD:?set it in .env}@postgres/thurnsite
    REDIS_URL: redis://redis:6379/0
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    SIGNUP: ${SIGNUP:-}
    TRUSTED_PROXIES: ${TRUSTED_PROXIES:-1}
    TURN_MAIL_DELAY: ${TURN_MAIL_DELAY:-}
  # Through this volume they all use the one generated secret key.
  volumes: ["data:/data"]

x-web: &web
  <<: *site
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  healthcheck:
    test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 10m

# A web process migrates the database, so the others wait for one.
x-background: &background
  <<: *site
  depends_on:
    web: { condition: service_healthy }

services:
  web:
    <<: *web
    ports: ["127.0.0.1:8000:8000"]
  web2:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  clocks:
    <<: *background
    command: celery worker --queues celery,clocks --concurrency 2
  ai:
    <<: *background
    command: celery worker --queues ai --concurrency 2
  mail:
    <<: *background
    command: celery worker --queues mail --concurrency 2
  reviews:
    <<: *background
    command: celery worker --queues reviews --concurrency 1
  beat:
    <<: *background
    command: celery beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: thurnsite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "thurnsite"]
      interval: 5s
      retries: 20
  # It holds nothing that the database does not, so it saves nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]

volumes:
  data:
  postgres:

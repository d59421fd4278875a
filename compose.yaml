x-recurring: &recurring
  build: .
  # Reaps what scripts leave behind.
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgresql://recurring:${POSTGRES_PASSWORD:?Set it in .env}@postgres/recurring
    REDIS_URL: redis://redis:6379
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
    PORT: ${PORT:-8000}
    # gunicorn reads this and PORT itself, and cannot start if either is empty.
    WEB_CONCURRENCY: ${WEB_CONCURRENCY:-1}
    RECURRING_ALLOWED_NETWORKS: ${RECURRING_ALLOWED_NETWORKS:-}
    RECURRING_AUTH_HEADER: ${RECURRING_AUTH_HEADER:-}
    RECURRING_AUTH_PROXIES: ${RECURRING_AUTH_PROXIES:-}
    RECURRING_BACKUP_DIR: ${RECURRING_BACKUP_DIR:-}
    RECURRING_BASE_URL: ${RECURRING_BASE_URL:-}
    RECURRING_CONCURRENCY: ${RECURRING_CONCURRENCY:-}
    RECURRING_DATA_DIR: ${RECURRING_DATA_DIR:-/data}
    RECURRING_HTMX_URL: ${RECURRING_HTMX_URL:-}
    RECURRING_MAIL_FROM: ${RECURRING_MAIL_FROM:-}
    RECURRING_OIDC_CLIENT_ID: ${RECURRING_OIDC_CLIENT_ID:-}
    RECURRING_OIDC_CLIENT_SECRET: ${RECURRING_OIDC_CLIENT_SECRET:-}
    RECURRING_OIDC_ISSUER: ${RECURRING_OIDC_ISSUER:-}
    RECURRING_OIDC_NAME: ${RECURRING_OIDC_NAME:-}
    RECURRING_OIDC_SIGNUP: ${RECURRING_OIDC_SIGNUP:-}
    RECURRING_PASSWORDS: ${RECURRING_PASSWORDS:-}
    RECURRING_PROXY_HOPS: ${RECURRING_PROXY_HOPS:-0}
    RECURRING_REDIS_VERIFY: ${RECURRING_REDIS_VERIFY:-}
    RECURRING_SCRIPTS_DIR: ${RECURRING_SCRIPTS_DIR:-}
    RECURRING_SIGNUP: ${RECURRING_SIGNUP:-}
    RECURRING_SMTP_URL: ${RECURRING_SMTP_URL:-}
  depends_on:
    migrate: { condition: service_completed_successfully }
    redis: { condition: service_started }

services:
  migrate:
    <<: *recurring
    command: python -m recurring migrate
    restart: "no"
    healthcheck: { disable: true }
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *recurring
    command: gunicorn app:app
    ports: ["127.0.0.1:${PORT:-8000}:${PORT:-8000}"]

  worker:
    <<: *recurring
    command: python -m recurring worker
    # The web's health check fails when this one stops.
    healthcheck: { disable: true }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: recurring
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username recurring
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  postgres:

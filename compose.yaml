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
    RECURRING_BASE_URL: ${RECURRING_BASE_URL:-}
    RECURRING_PROXY_HOPS: ${RECURRING_PROXY_HOPS:-0}
    RECURRING_ALLOWED_NETWORKS: ${RECURRING_ALLOWED_NETWORKS:-}
    RECURRING_SMTP_URL: ${RECURRING_SMTP_URL:-}
    RECURRING_MAIL_FROM: ${RECURRING_MAIL_FROM:-}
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
    ports: ["127.0.0.1:8000:8000"]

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

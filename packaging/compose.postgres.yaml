# Adds Postgres: docker compose -f compose.yaml -f packaging/compose.postgres.yaml up -d
services:
  bettler:
    environment:
      DATABASE_URL: postgres://bettler@postgres/bettler
      # Apart from the URL, so that it may hold any character.
      PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose one, and put it in the file .env}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: bettler
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, since the server that sets up a new volume listens on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=bettler]
      interval: 5s
      start_period: 60s
    volumes:
      - postgres:/var/lib/postgresql/data
    logging:
      driver: local

volumes:
  postgres:

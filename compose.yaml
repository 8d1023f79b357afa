# Bettler on SQLite. docs/installing.md has the steps.
name: bettler

services:
  bettler:
    build: .
    restart: unless-stopped
    stop_grace_period: 15s
    init: true
    environment:
      BETTLER_CONFIG: /config.toml
      # These come from the file .env, or from the shell.
      DISCORD_TOKEN:
      MATRIX_PASSWORD:
      MATRIX_ACCESS_TOKEN:
      MATRIX_RECOVERY_KEY:
      DATABASE_URL:
      RUST_LOG:
    volumes:
      - data:/data
      - type: bind
        source: ./config.toml
        target: /config.toml
        read_only: true
        bind:
          create_host_path: false
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:

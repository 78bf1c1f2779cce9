# `docker compose up` starts a server. docs/server.md describes the variables, which go in .env.
# `docker compose up cluster` starts one with PostgreSQL and Dask workers instead.
name: botbattle

x-program: &program
  image: botbattle
  cap_drop: [ALL]
  security_opt: ["no-new-privileges"]
  stop_grace_period: 30s
  restart: unless-stopped

x-server: &server
  <<: *program
  build: .
  pull_policy: build
  ports:
    - ${BOTBATTLE_HOST:-0.0.0.0}:${BOTBATTLE_PORT:-8000}:${BOTBATTLE_PORT:-8000}
  cpus: ${BOTBATTLE_CPUS:-0}
  mem_limit: ${BOTBATTLE_MEMORY:-0}

x-dask: &dask
  <<: *program
  profiles: [cluster]
  # The server's image. One of this name on a registry would be a stranger's.
  pull_policy: never
  networks: [dask]

services:
  botbattle:
    <<: *server
    command:
      - botbattle
      - serve
      - --host=0.0.0.0
      - --port=${BOTBATTLE_PORT:-8000}
      - --sandbox=on
      - --no-browser
    environment:
      BOTBATTLE_PUBLIC_URL: ${BOTBATTLE_PUBLIC_URL:-}
      DATABASE_URL: ${DATABASE_URL:-}
    # Share no folder of the host's at /tmp or /home: Landlock does not work on Docker Desktop's.
    volumes:
      - data:/data

  cluster:
    <<: *server
    profiles: [cluster]
    command:
      - botbattle
      - serve
      - --host=0.0.0.0
      - --port=${BOTBATTLE_PORT:-8000}
      - --sandbox=on
      - --no-browser
      - --workers=${BOTBATTLE_WEB_PROCESSES:-2}
      - --scheduler=tcp://scheduler:8786
    environment:
      BOTBATTLE_PUBLIC_URL: ${BOTBATTLE_PUBLIC_URL:-}
      DATABASE_URL: postgres://botbattle:${BOTBATTLE_DATABASE_PASSWORD:-botbattle}@postgres/botbattle
    # A database belongs to one data folder, so this is not the plain server's.
    volumes:
      - cluster-data:/data
    networks: [default, database, dask]
    depends_on:
      postgres: {condition: service_healthy}
      worker: {condition: service_started}

  postgres:
    profiles: [cluster]
    image: postgres:17
    environment:
      POSTGRES_USER: botbattle
      POSTGRES_PASSWORD: ${BOTBATTLE_DATABASE_PASSWORD:-botbattle}
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [database]
    healthcheck:
      # Over TCP, since while it sets itself up it already answers on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=botbattle]
      interval: 3s
      retries: 40
    restart: unless-stopped

  scheduler:
    <<: *dask
    command: [dask, scheduler, --port=8786, --no-dashboard, --dashboard-address=127.0.0.1:0]

  worker:
    <<: *dask
    # It ends when it loses the scheduler, and is then started again.
    command: [dask, worker, "tcp://scheduler:8786", --nthreads=1, --no-nanny, --no-dashboard]
    depends_on: [scheduler]
    deploy:
      replicas: ${BOTBATTLE_DASK_WORKERS:-2}

# Whoever reaches Dask can run any code on it, so neither has a port or a way out.
networks:
  database: {internal: true}
  dask: {internal: true}

volumes:
  data:
  cluster-data:
  postgres:

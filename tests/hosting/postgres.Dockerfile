# Stands in for postgres:17 where no registry can be reached: Debian's PostgreSQL, set up from the
# same variables and in the same folder.
FROM localhost/base
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends postgresql-17 \
    && install --directory --owner postgres --mode 700 /var/lib/postgresql/data
ENV PATH=/usr/lib/postgresql/17/bin:/usr/bin PGDATA=/var/lib/postgresql/data
USER postgres
STOPSIGNAL SIGINT
CMD ["bash", "-ec", "if [ ! -s $PGDATA/PG_VERSION ]; then \
    initdb --encoding=UTF8 --no-sync --username=$POSTGRES_USER --pwfile=<(echo $POSTGRES_PASSWORD); \
    echo \"CREATE DATABASE $POSTGRES_USER\" | postgres --single template1; \
    echo 'host all all all scram-sha-256' >>$PGDATA/pg_hba.conf; fi; \
    exec postgres -c listen_addresses='*'"]

FROM python:3.11-slim

WORKDIR /app
COPY requirements-postgres.txt ./
RUN pip install --no-cache-dir -r requirements-postgres.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 10001 --home-dir /data --create-home spiderbot

# The database and the solver's compiled code outlive the container here.
ENV SPIDERBOT_DATA_DIR=/data NUMBA_CACHE_DIR=/data/cache
VOLUME /data
WORKDIR /data
USER spiderbot
ENTRYPOINT ["spiderbot"]

FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 RECURRING_DATA_DIR=/data PORT=8000
WORKDIR /app

COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY app.py gunicorn.conf.py ./
COPY recurring recurring
COPY static static
COPY templates templates
# The user below cannot write here, so every start would otherwise compile the source again.
RUN python -m compileall -q recurring

RUN useradd --system --uid 10001 recurring && install -d -o recurring -m 700 /data
USER recurring
VOLUME /data
EXPOSE 8000

HEALTHCHECK --start-period=90s CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['PORT']), timeout=10); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["python", "-m", "recurring", "serve", "--host", "0.0.0.0"]

# One image for every service, the UI and the operator's commands. From the repository's root:
#   docker build -f infra/Dockerfile -t jasocial:0.2.0 .
FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/jasocial && /opt/jasocial/bin/pip install --no-cache-dir '.[platform,ui]'

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home jasocial
COPY --from=build /opt/jasocial /opt/jasocial
# A number, so that Kubernetes can check runAsNonRoot.
USER 10001
# /tmp is the one folder that stays writable under a read-only root.
ENV PATH=/opt/jasocial/bin:$PATH \
    HOME=/tmp \
    PYTHONUNBUFFERED=1 \
    JASOCIAL_HOST=0.0.0.0 \
    JASOCIAL_UI_HOST=0.0.0.0
WORKDIR /tmp
EXPOSE 8000 8501
HEALTHCHECK --interval=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/readyz')"]
CMD ["jasocial", "serve", "gateway"]

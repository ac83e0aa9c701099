FROM python:3.13-slim
# implicit's wheels need OpenMP.
RUN apt-get update && apt-get install -y --no-install-recommends libgomp1 && rm -rf /var/lib/apt/lists/*
RUN --mount=target=/source,rw pip install --no-cache-dir /source
RUN useradd --create-home graphrec
USER graphrec
WORKDIR /home/graphrec
EXPOSE 8000
HEALTHCHECK --start-period=30s CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["graphrec"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]

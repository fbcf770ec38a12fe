# A Prefect worker with Phrasemill and its two models, and no Stanza or PyTorch. See docs/install.md.
#
#   docker build --file deployments/Dockerfile --tag phrasemill-worker .
#   docker run --env PREFECT_API_URL --volume /srv/reports:/srv/reports phrasemill-worker

FROM python:3.12-slim-bookworm AS build
RUN apt-get update && apt-get install --yes --no-install-recommends g++ make libgomp1
ENV PATH=/opt/phrasemill/bin:$PATH PHRASEMILL_MODELS=/opt/phrasemill/models PIP_NO_CACHE_DIR=1
COPY . /source
RUN python -m venv /opt/phrasemill \
    && python /source/deployments/install_without_stanza.py sql \
    && phrasemill models get spacy \
    && phrasemill models get nli-deberta-v3-xsmall \
    && chmod -R a+rX /opt/phrasemill/models

FROM python:3.12-slim-bookworm
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 phrasemill
COPY --from=build /opt/phrasemill /opt/phrasemill
ENV PATH=/opt/phrasemill/bin:$PATH PHRASEMILL_MODELS=/opt/phrasemill/models
# The worker imports Prefect before Phrasemill can turn its analytics off.
ENV DO_NOT_TRACK=1
USER phrasemill
WORKDIR /home/phrasemill
CMD ["prefect", "worker", "start", "--pool", "phrasemill", "--type", "process"]

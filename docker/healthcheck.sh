#!/usr/bin/env bash
# Succeeds if the server in this container is healthy. Bash asks, so the image needs no curl.
set -eu
exec 3<>"/dev/tcp/127.0.0.1/${RENSA_HTTP##*:}"
printf 'GET /healthz HTTP/1.0\r\n\r\n' >&3
read -r -t 4 _ status _ <&3
[[ $status == 200 ]]

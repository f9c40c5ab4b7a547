"""An S3 API on loopback, with dummy keys. In buckets called shared-*, only the folder team/ may be used."""

import logging
import os
import threading
from contextlib import contextmanager
from urllib.parse import parse_qs

import pytest
from readers import needs

KEY, SECRET = "dummy-key-id", "dummy-secret-value"


@contextmanager
def mock_s3():
    """Yields its file system."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        settings = {"ACCESS_KEY_ID": KEY, "SECRET_ACCESS_KEY": SECRET, "EC2_METADATA_DISABLED": "true"}
        files = {"CONFIG_FILE": os.devnull, "SHARED_CREDENTIALS_FILE": os.devnull}
        for name, value in (settings | files).items():
            patch.setenv(f"AWS_{name}", value)
        s3fs, api = needs("s3fs"), needs("moto.server").create_backend_app("s3")
        logging.getLogger("werkzeug").setLevel(logging.ERROR)
        server = needs("werkzeug.serving").make_server("127.0.0.1", 0, _with_policy(api), threaded=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        patch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{server.server_port}")
        try:
            yield s3fs.S3FileSystem(use_listings_cache=False)
        finally:
            s3fs.S3FileSystem.clear_instance_cache()  # which remember the endpoint
            server.shutdown()


def _with_policy(api):
    def answer(request, start):
        bucket, _, key = request["PATH_INFO"][1:].partition("/")
        key = key or parse_qs(request["QUERY_STRING"]).get("prefix", [""])[0]
        if bucket.startswith("shared-") and request["REQUEST_METHOD"] != "PUT" and not key.startswith("team/"):
            start("403 Forbidden", [])
            denial = b"<Error><Code>AccessDenied</Code><Message>Access Denied</Message></Error>"
            return [] if request["REQUEST_METHOD"] == "HEAD" else [denial]
        return api(request, start)

    return answer

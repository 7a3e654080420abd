"""Runs a one-node Ray cluster on loopback until standard input closes. Its first line of output is the address."""

import os
import sys
from unittest import mock

# Ray reads these when it is imported, in the cluster and in its callers alike.
ON_LOOPBACK = {
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # on every system: bind to 127.0.0.1 and look for no other address
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_AUTH_MODE": "disabled",
}

if __name__ == "__main__":
    os.environ.update(ON_LOOPBACK)
    import ray

    # With the dashboard and usage statistics off, Ray would still start their process, which asks the cloud
    # providers' metadata addresses where it is running.
    # Its GPU is only a number that jobs can reserve.
    with mock.patch("ray._private.node.Node.start_api_server"):
        cluster = ray.init(
            "local", num_cpus=1, num_gpus=1, include_dashboard=False, object_store_memory=10**8, _temp_dir=sys.argv[1]
        )
    print(cluster.address_info["gcs_address"], flush=True)
    sys.stdin.read()
    ray.shutdown()
